// The types that S7 adds, and its own names for the common ones.

import {
  integerType,
  SCALAR_TYPES,
  type ScalarType,
  type TimeType,
} from "../../core/tags/data-type.ts";
import type { TypeDialect } from "../../core/tags/type-library.ts";

export const DAY_MS = 86_400_000;
/** What 63 bits of nanoseconds hold. */
const LONGEST_MS = 9_223_372_036_854;

export const USUAL_STRING_LENGTH = 254;
export const FIRST_DATE = Date.UTC(1990, 0, 1);

export const DT: TimeType = {
  ...SCALAR_TYPES.datetime,
  min: FIRST_DATE,
  max: Date.UTC(2090, 0, 1) - 1,
};
export const DTL: TimeType = { kind: "datetime", name: "dtl", min: 0, max: LONGEST_MS };
export const S5TIME: TimeType = { kind: "duration", name: "s5time", min: 0, max: 9_990_000 };
export const COUNTER = integerType("counter", 0, 999);

const OTHER_NAMES: Record<string, ScalarType> = {
  byte: SCALAR_TYPES.uint8,
  word: SCALAR_TYPES.uint16,
  dword: SCALAR_TYPES.uint32,
  lword: SCALAR_TYPES.uint64,
  sint: SCALAR_TYPES.int8,
  int: SCALAR_TYPES.int16,
  dint: SCALAR_TYPES.int32,
  lint: SCALAR_TYPES.int64,
  usint: SCALAR_TYPES.uint8,
  uint: SCALAR_TYPES.uint16,
  udint: SCALAR_TYPES.uint32,
  ulint: SCALAR_TYPES.uint64,
  real: SCALAR_TYPES.float32,
  lreal: SCALAR_TYPES.float64,
  tod: SCALAR_TYPES.time_of_day,
  dt: DT,
  date_and_time: DT,
  timer: S5TIME,
};

/** `datetime` and `date` replace the common types of those names, which hold more. */
export const S7_TYPES: readonly ScalarType[] = [
  DT,
  DTL,
  S5TIME,
  COUNTER,
  { ...SCALAR_TYPES.date, min: FIRST_DATE, max: Date.UTC(2168, 11, 31) },
  { ...DTL, name: "ldt" },
  { kind: "duration", name: "ltime", min: -LONGEST_MS, max: LONGEST_MS },
  { kind: "time-of-day", name: "ltod", min: 0, max: DAY_MS - 1 },
  { kind: "string", name: "char" },
  { kind: "string", name: "wchar" },
  ...Object.entries(OTHER_NAMES).map(([name, type]) => ({ ...type, name, aliasOf: type })),
];

const TIA_ARRAY = /^\s*array\s*(\[[^\]]*\])\s*of\s+([\w.]+)\s*(?:[[(]\s*(\d+)\s*[\])])?\s*$/i;

/** `Array[1..10] of String[20]`. Only here can a string's brackets not be taken for an array's. */
export const tiaDialect: TypeDialect = (spelling, library) => {
  const [, bounds, element, length] = TIA_ARRAY.exec(spelling) ?? [];
  if (element === undefined) return undefined;
  const capacity = length ?? (/^w?string$/i.test(element) ? USUAL_STRING_LENGTH : undefined);
  return library.parse(`${element}${capacity === undefined ? "" : `(${capacity})`}${bounds}`);
};

import { InputError } from "../../core/input/input-error.ts";

export const AREA_NAMES = ["I", "Q", "M", "T", "C", "SM", "AI", "AQ"] as const;
export type AreaName = (typeof AREA_NAMES)[number];
export type Width = "X" | "B" | "W" | "D" | "LW" | "STRING" | "WSTRING" | "DT" | "DTL";

export interface Address {
  /** An area, or a DB's number. */
  area: AreaName | number;
  /** Absent for a timer or a counter. */
  width?: Width;
  /** A byte, or the number of a timer or a counter. */
  index: number;
  bit?: number;
}

export const ADDRESS_FORMS =
  "DB1.DBX0.0, DB1.DBW2, DB1.STRING4, M0.0, IB0, QW0, MD0, VW0, T0 or C0";

/** German mnemonics, S7netplus's O, and the V memory of a 200 or a LOGO. */
const OTHER_NAMES: Record<string, Address["area"]> = { E: "I", A: "Q", O: "Q", Z: "C", V: 1 };

const IN_DB = /^DB(\d{1,5})\.(?:DB(X|B|W|D|LW)|(W?STRING|DTL?))(\d{1,7})(?:\.(\d+))?$/;
const IN_AREA = /^(SM|AI|AQ|[IEQAOMV])(X|B|W|D|LW)?(\d{1,7})(?:\.(\d+))?$/;
const TIMER_OR_COUNTER = /^([TCZ])(\d{1,5})$/;

/** Undefined for text that is not an address. */
export function parseAddress(text: string): Address | undefined {
  const packed = text
    .replace(/\s/g, "")
    .toUpperCase()
    .replace(/^(P#|%)/, "");
  const [, counted, number] = TIMER_OR_COUNTER.exec(packed) ?? [];
  if (counted) return { area: areaNamed(counted), index: Number(number) };
  const [, db, size, form, byte, dbBit] = IN_DB.exec(packed) ?? [];
  if (db) return checked(text, Number(db), (size ?? form) as Width, Number(byte), dbBit);
  const [, area, width, index, bit] = IN_AREA.exec(packed) ?? [];
  if (!area || (width === undefined && bit === undefined)) return undefined;
  return checked(text, areaNamed(area), (width ?? "X") as Width, Number(index), bit);
}

export function formatAddress({ area, width = "X", index, bit }: Address): string {
  const place = bit === undefined ? `${index}` : `${index}.${bit}`;
  if (typeof area === "number") return `DB${area}.${isSize(width) ? "DB" : ""}${width}${place}`;
  return `${area}${width === "X" ? "" : width}${place}`;
}

export function isCounted(area: Address["area"]): boolean {
  return area === "T" || area === "C";
}

function isSize(width: Width): boolean {
  return ["X", "B", "W", "D", "LW"].includes(width);
}

function areaNamed(name: string): Address["area"] {
  return OTHER_NAMES[name] ?? (name as AreaName);
}

function checked(
  text: string,
  area: Address["area"],
  width: Width,
  index: number,
  bit: string | undefined,
): Address {
  if (typeof area === "number" && (area < 1 || area > 65_535)) {
    throw new InputError(`${text}: DBs are numbered 1 to 65535`);
  }
  if (width === "X" && !(Number(bit) <= 7)) {
    throw new InputError(`${text}: a bit's address ends in .0 to .7`);
  }
  if (width !== "X" && bit !== undefined) {
    throw new InputError(`${text}: only a bit's address, such as DB1.DBX0.3 or M0.3, has a bit`);
  }
  return { area, width, index, bit: bit === undefined ? undefined : Number(bit) };
}

// How values lie in memory. The PMC's is little-endian bytes, as on a control. The CNC's cannot be
// seen from outside, so every number there is a double, whatever type its tag shows.

import { InputError } from "../../core/input/input-error.ts";
import {
  alignedStructCodec,
  arrayCodec,
  bitCodec,
  type Codec,
  convertedCodec,
  numberCodec,
} from "../../core/tags/codec.ts";
import { type DataType, integerType, underlying } from "../../core/tags/data-type.ts";
import { textCodec } from "../../core/tags/text-codec.ts";
import { castValue } from "../../core/tags/values.ts";

export const SLOT_BYTES = 8;

/** The type of a parameter whose eight bits each mean something. */
export const BITS = integerType("bits", 0, 0xff);

/** What a number can be on the wire: an integer from `min` to `max`, with its decimals implied. */
export interface Scale {
  min: number;
  max: number;
  decimals: number;
}

export const WORD: Scale = { min: 0, max: 0x7fff, decimals: 0 };

export function longScale(decimals = 0): Scale {
  return { min: -0x8000_0000, max: 0x7fff_ffff, decimals };
}

/** The nearest integer that the scale holds. */
export function scaled({ min, max, decimals }: Scale, value: number): number {
  return Math.min(Math.max(Math.round(value * 10 ** decimals) || 0, min), max);
}

export function pmcCodec(named: DataType): Codec {
  const type = underlying(named);
  if (type.kind === "array") return arrayCodec(pmcCodec(type.element), type.count);
  if (type.kind === "struct") return alignedStructCodec(type, pmcCodec, 8);
  if (type.kind === "enum") return pmcCodec(type.base);
  if (type.kind === "bool") return bitCodec;
  if (type.name === "string" && type.kind === "string") {
    if (type.length) return textCodec("utf8", type.length);
    throw new InputError("needs a length, as in string(20)", ["type"]);
  }
  const stored = type === BITS ? "uint8" : type.kind === "duration" ? "int32" : type.name;
  const codec = numberCodec(stored, "LE");
  if (codec) return { ...codec, alignment: 8 };
  throw new InputError(`the PMC cannot hold ${type.name}`, ["type"]);
}

/** A macro variable has no scale, and holds any double. */
export function slotCodec(type: DataType, scale: Scale | undefined): Codec {
  if (type.kind === "array") return arrayCodec(slotCodec(type.element, scale), type.count);
  if (!["bool", "integer", "float", "enum", "duration"].includes(type.kind)) {
    throw new InputError(`this address holds a number, not ${type.name}`, ["type"]);
  }
  const fit = (value: number): number =>
    scale ? scaled(scale, value) / 10 ** scale.decimals : value;
  const codec = convertedCodec(
    numberCodec("float64", "BE") as Codec,
    (stored) => castValue(type, stored),
    (shown) => fit(Number(shown)),
  );
  return {
    ...codec,
    // A macro variable is vacant until a tag covers it.
    initialise: scale ? undefined : (bytes, bit) => codec.write(bytes, bit, 0),
    check(value) {
      if (!scale || Math.abs(fit(Number(value)) - Number(value)) < 1e-9) return;
      const [min, max, step] = [scale.min, scale.max, 1].map((each) => each / 10 ** scale.decimals);
      throw new InputError(`the control holds ${min} to ${max} here, in steps of ${step}`);
    },
  };
}

import { InputError } from "../../core/input/input-error.ts";
import { type DataType, underlying } from "../../core/tags/data-type.ts";
import type { NumberField } from "./field.ts";
import { BITS, longScale, type Scale } from "./layout.ts";

const SIZE_CODES: Readonly<Record<string, number>> = {
  [BITS.name]: 0,
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 3,
  float32: 4,
  float64: 4,
};

export interface Parameter {
  sizeCode: number;
  /** Its type is an array where the parameter has a value for each axis. */
  field: NumberField;
}

/** What the wire makes of a parameter whose tag has this type. */
export function parameterFormat(
  type: DataType,
  axes: number,
  ownDecimals: number | undefined,
  deviceDecimals: number,
): { sizeCode: number; scale: Scale } {
  if (type.kind === "array" && type.count !== axes) {
    throw new InputError(`needs one value, or one for each of ${axes} axes`, ["type"]);
  }
  const element = type.kind === "array" ? type.element : type;
  const stored = underlying(element.kind === "enum" ? element.base : element);
  const sizeCode = SIZE_CODES[stored.name];
  if (sizeCode === undefined) {
    throw new InputError(`a parameter is ${Object.keys(SIZE_CODES).join(", ")}`, ["type"]);
  }
  if (stored.kind !== "integer")
    return { sizeCode, scale: longScale(ownDecimals ?? deviceDecimals) };
  if (ownDecimals !== undefined) {
    throw new InputError("is for a parameter of type float32 or float64", ["decimals"]);
  }
  return { sizeCode, scale: { min: stored.min, max: stored.max, decimals: 0 } };
}

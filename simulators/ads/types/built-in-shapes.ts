// The types that TwinCAT has of its own, with the GUIDs and attributes that it gives them.

import type { DataType, StringType } from "../../../core/tags/data-type.ts";
import { ELEMENTARY, type Elementary } from "./elementary.ts";
import type { Shape } from "./plc-type.ts";
import { stringCodec } from "./text.ts";

const DEFAULT_STRING_LENGTH = 80;
const STRING_CODE = 30;
const WSTRING_CODE = 31;
const BUILT_IN_GUID = "95190718".padEnd(32, "0");

export function elementaryShape(data: DataType): Shape {
  const { guid: lastByte, ...shape } = ELEMENTARY[data.name] as Elementary;
  const isBounded = data.kind === "integer" || data.kind === "long";
  const bounds = isBounded ? data : data.kind === "float" && { min: -10_000, max: 10_000 };
  return {
    ...shape,
    isElementary: true,
    ...(bounds && {
      attributes: { DisplayMinValue: `${bounds.min}`, DisplayMaxValue: `${bounds.max}` },
    }),
    ...(lastByte && { guid: builtInGuid(0, lastByte) }),
  };
}

export function stringShape(
  { name, length = DEFAULT_STRING_LENGTH }: StringType,
  inUtf8: boolean,
): Shape {
  if (name === "wstring") {
    return {
      name: `WSTRING(${length})`,
      code: WSTRING_CODE,
      codec: stringCodec("utf16le", length),
    };
  }
  const codec = stringCodec(inUtf8 ? "utf8" : "cp1252", length);
  return { name: `STRING(${length})`, code: STRING_CODE, codec, guid: builtInGuid(1, length) };
}

function builtInGuid(family: number, number: number): Buffer {
  const guid = Buffer.from(BUILT_IN_GUID, "hex");
  guid.writeUInt8(family, 11);
  guid.writeUInt32BE(number, 12);
  return guid;
}

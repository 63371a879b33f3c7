// How values lie in a DB with standard access: big-endian, and all but bits and bytes on even bytes.

import { InputError } from "../../../core/input/input-error.ts";
import { fromBcd, toBcd } from "../../../core/tags/bcd.ts";
import {
  alignedStructCodec,
  arrayCodec,
  bitCodec,
  type Codec,
  convertedCodec,
} from "../../../core/tags/codec.ts";
import { type ArrayType, type DataType, underlying } from "../../../core/tags/data-type.ts";
import { number, WORD_BITS } from "./numbers.ts";
import { stringCodec } from "./strings.ts";
import { TIME_CODECS } from "./times.ts";

const counterCodec = convertedCodec(number("uint16"), (bits) => fromBcd(bits & 0xfff), toBcd);

/** An array that is a whole tag ends with its last element, so that another tag can follow it. */
export function codecFor(named: DataType, isInside = false): Codec {
  const type = underlying(named);
  const inner = (part: DataType): Codec => codecFor(part, true);
  switch (type.kind) {
    case "array":
      checkArray(type);
      return arrayCodec(inner(type.element), type.count, isInside ? WORD_BITS : undefined);
    case "struct":
      return alignedStructCodec(type, inner, WORD_BITS);
    case "enum":
      return inner(type.base);
    case "bool":
      return bitCodec;
    case "string":
      return stringCodec(type);
    default:
      return type.name === "counter" ? counterCodec : (TIME_CODECS[type.name] ?? number(type.name));
  }
}

function checkArray({ element, dimensions, count }: ArrayType): void {
  const { name } = element;
  if (element.kind === "string" && /^w?string$/.test(name) && element.length === undefined) {
    throw new InputError(
      `write ${name}(${count}) for one text of that length, or ${name}(254)[${count}] for an array`,
      ["type"],
    );
  }
  const rowLength = dimensions.at(-1)?.count ?? 0;
  if (element.kind === "bool" && dimensions.length > 1 && rowLength % 8 !== 0) {
    throw new InputError("a CPU pads each row of bools to whole bytes; use rows of 8, 16, ...", [
      "type",
    ]);
  }
}

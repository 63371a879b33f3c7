// How values lie in data files.

import { InputError } from "../../../core/input/input-error.ts";
import {
  alignUp,
  arrayCodec,
  bitCodec,
  type Codec,
  numberCodec,
  type Part,
  structCodec,
} from "../../../core/tags/codec.ts";
import {
  type DataType,
  SCALAR_TYPES,
  type StructType,
  typeName,
  underlying,
} from "../../../core/tags/data-type.ts";
import { swappedCodec } from "../../../core/tags/swapped-codec.ts";
import { textCodec } from "../../../core/tags/text-codec.ts";
import { countedStringCodec } from "../strings.ts";
import type { Address } from "./address.ts";
import { FILE_TYPES, type Letter } from "./file-types.ts";

const WORD_BITS = 16;
const STRING_CAPACITY = 82;
const WORD = numberCodec("int16", "LE") as Codec;
/** Characters are swapped in pairs, and the length word before them is not. */
const STRING = swappedCodec(countedStringCodec(2, STRING_CAPACITY, FILE_TYPES.ST.bytes), 2);

/** The type of whatever is at an address, and its offset in bits from its element or word. */
export function nativePart({ letter, member, bit }: Address): { type: DataType; offset: number } {
  const { element } = FILE_TYPES[letter];
  const isMember = element.kind === "struct" && member !== undefined;
  const offset = isMember ? (instructionCodec(element).part?.(member)?.offset as number) : 0;
  if (bit !== undefined) return { type: SCALAR_TYPES.bool, offset: offset + bit };
  return { type: isMember ? (element.members.get(member) as DataType) : element, offset };
}

/** Throws InputError where the place cannot hold the type. */
export function codecAt(address: Address, named: DataType): Codec {
  const type = underlying(named);
  const { letter, member, bit } = address;
  const place = nativePart(address).type;
  const element = type.kind === "array" ? underlying(type.element) : type;
  const isBits = element.kind === "bool" && bit === undefined && place.kind === "integer";
  if (member !== undefined && (type.kind === "array" || type.name !== place.name)) {
    throw new InputError(`${member} is one ${place.name}`, ["type"]);
  }
  if (isBits && type.kind !== "array")
    throw new InputError("a bool needs a bit, as in B3:0/1", ["address"]);
  const codec = elementCodec(letter, element, isBits ? element : place);
  if (!codec)
    throw new InputError(`this address holds ${place.name}, not ${typeName(element)}`, ["type"]);
  return type.kind === "array" ? arrayCodec(codec, type.count) : codec;
}

function elementCodec(letter: Letter, type: DataType, place: DataType): Codec | undefined {
  if (place.kind === "bool") return type.kind === "bool" ? bitCodec : undefined;
  if (place.kind === "struct") return type === place ? instructionCodec(place) : undefined;
  if (place.kind === "string") {
    const isString = type.kind === "string" && type.name === "string";
    return isString && (type.length ?? STRING_CAPACITY) === STRING_CAPACITY ? STRING : undefined;
  }
  if (place.name === "int16") return wordsCodec(type);
  const isAlike = type.name === place.name || (letter === "L" && type.name === "uint32");
  return isAlike ? numberCodec(type.name, "LE") : undefined;
}

/** What a program may keep in words: numbers with the low word first, and text of a given length. */
function wordsCodec(named: DataType): Codec | undefined {
  const type = underlying(named);
  if (type.kind === "enum") return wordsCodec(type.base);
  if (type.kind === "string") {
    if (type.name !== "string" || type.length === undefined) return undefined;
    const text = textCodec("utf8", type.length);
    return swappedCodec({ ...text, bits: alignUp(text.bits, WORD_BITS), alignment: WORD_BITS });
  }
  const codec = numberCodec(type.name, "LE");
  return codec && codec.bits >= WORD_BITS ? { ...codec, alignment: WORD_BITS } : undefined;
}

/** A word of flags from the top bit down, and two numbers. */
function instructionCodec({ members }: StructType): Codec {
  const parts = [...members.keys()].map((name, index): [string, Part] => [
    name,
    index < 2
      ? { codec: WORD, offset: WORD_BITS * (index + 1) }
      : { codec: bitCodec, offset: 17 - index },
  ]);
  return structCodec(new Map(parts), 3 * WORD_BITS, WORD_BITS);
}

import { InputError } from "../../../core/input/input-error.ts";
import { type Codec, convertedCodec } from "../../../core/tags/codec.ts";
import type { StringType } from "../../../core/tags/data-type.ts";
import { checkTextFits, textCodec } from "../../../core/tags/text-codec.ts";
import { USUAL_STRING_LENGTH } from "../types.ts";
import { number, WORD_BITS } from "./numbers.ts";

const LONGEST_WSTRING = 16_382;

const wcharCodec: Codec = {
  ...convertedCodec(
    number("uint16"),
    (unit) => (unit ? String.fromCharCode(unit) : ""),
    (text) => text.charCodeAt(0) || 0,
  ),
  check: (text) => checkTextFits(text as string, "utf16le", 1),
};

export function stringCodec({ name, length }: StringType): Codec {
  if (name === "char") return textCodec("utf8", length ?? 1);
  const longest = { string: USUAL_STRING_LENGTH, wstring: LONGEST_WSTRING }[name] ?? 1;
  if (length !== undefined && length > longest) {
    throw new InputError(`the length of a ${name} is at most ${longest}`, ["type"]);
  }
  if (name === "wchar") return wcharCodec;
  return countedText(name === "wstring" ? 2 : 1, length ?? USUAL_STRING_LENGTH);
}

/** Its capacity, its length, then its characters. As in a CPU, the bytes after those stay. */
function countedText(unit: 1 | 2, capacity: number): Codec {
  const encoding = unit === 1 ? "utf8" : "utf16le";
  const inOtherOrder = (text: Buffer): Buffer => (unit === 1 ? text : Buffer.from(text).swap16());
  const initialise = (bytes: Buffer, bit: number): void =>
    void bytes.writeUIntBE(capacity, bit >>> 3, unit);
  return {
    bits: (2 + capacity) * unit * 8,
    alignment: WORD_BITS,
    initialise,
    read(bytes, bit) {
      const start = (bit >>> 3) + 2 * unit;
      const length = Math.min(bytes.readUIntBE(start - unit, unit), capacity);
      return inOtherOrder(bytes.subarray(start, start + length * unit)).toString(encoding);
    },
    write(bytes, bit, value) {
      const start = (bit >>> 3) + 2 * unit;
      const size = bytes.write(value as string, start, capacity * unit, encoding);
      if (unit === 2) bytes.subarray(start, start + size).swap16();
      initialise(bytes, bit);
      bytes.writeUIntBE(size / unit, start - unit, unit);
    },
    check: (text) => checkTextFits(text as string, encoding, capacity),
  };
}

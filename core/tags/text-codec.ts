import { InputError } from "../input/input-error.ts";
import type { Codec } from "./codec.ts";

export type TextEncoding = "utf8" | "utf16le";

const UNIT_BYTES: Record<TextEncoding, number> = { utf8: 1, utf16le: 2 };

/** Throws InputError for text longer than `length` bytes of UTF-8, or units of UTF-16. */
export function checkTextFits(text: string, encoding: TextEncoding, length: number): void {
  const needed = Buffer.byteLength(text, encoding) / UNIT_BYTES[encoding];
  if (needed <= length) return;
  const unit = encoding === "utf8" ? "bytes" : "characters";
  throw new InputError(`the text takes ${needed} ${unit}, and the tag holds ${length}`);
}

/** Text that ends at its first zero, or fills all `length` units. */
export function textCodec(encoding: TextEncoding, length: number): Codec {
  const size = length * UNIT_BYTES[encoding];
  return {
    bits: size * 8,
    alignment: UNIT_BYTES[encoding] * 8,
    read(bytes, bit) {
      return bytes.toString(encoding, bit >>> 3, (bit >>> 3) + size).split("\0", 1)[0] as string;
    },
    write(bytes, bit, value) {
      const start = bit >>> 3;
      bytes.fill(0, start, start + size).write(value as string, start, size, encoding);
    },
    check(value) {
      if ((value as string).includes("\0")) throw new InputError("a zero would end this string");
      checkTextFits(value as string, encoding, length);
    },
  };
}

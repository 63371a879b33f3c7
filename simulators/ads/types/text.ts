// STRING and WSTRING, and the code page that names and comments travel in.

import { InputError, quote } from "../../../core/input/input-error.ts";
import type { Codec } from "../../../core/tags/codec.ts";
import { textCodec } from "../../../core/tags/text-codec.ts";

/** Bytes 80 to 9F. Node 20's TextDecoder gives Latin-1's control characters for them. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const FIRST_SPECIAL = 0x80;
const BEYOND_LATIN_1 = /[^ -~\xa0-\xff]/gu;

/** A character that the code page lacks becomes a question mark. */
export function toCodePage(text: string): Buffer {
  const latin1 = text.replace(BEYOND_LATIN_1, (character) => {
    const index = WINDOWS_1252.indexOf(character);
    if (index >= 0) return String.fromCharCode(FIRST_SPECIAL + index);
    return character.charCodeAt(0) < FIRST_SPECIAL ? character : "?";
  });
  return Buffer.from(latin1, "latin1");
}

/** Up to the first zero. */
export function fromCodePage(bytes: Buffer): string {
  const zero = bytes.indexOf(0);
  return bytes
    .toString("latin1", 0, zero < 0 ? bytes.length : zero)
    .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - FIRST_SPECIAL));
}

/** `length` units of text, and one more for the terminator. */
export function stringCodec(encoding: "utf8" | "utf16le" | "cp1252", length: number): Codec {
  const text = encoding === "cp1252" ? codePageCodec(length) : textCodec(encoding, length);
  return { ...text, bits: text.bits + text.alignment };
}

function codePageCodec(length: number): Codec {
  return {
    bits: length * 8,
    alignment: 8,
    read: (bytes, bit) => fromCodePage(bytes.subarray(bit >>> 3, (bit >>> 3) + length)),
    write(bytes, bit, value) {
      const start = bit >>> 3;
      toCodePage(value as string).copy(bytes.fill(0, start, start + length), start, 0, length);
    },
    check(value) {
      const text = value as string;
      if (text.includes("\0")) throw new InputError("a zero would end this string");
      if (fromCodePage(toCodePage(text)) !== text) {
        throw new InputError(
          `${quote(text)} is not in Windows-1252; use WSTRING, or attributes: { TcEncoding: UTF-8 }`,
        );
      }
      if (text.length > length) {
        throw new InputError(`the text takes ${text.length} bytes, and the tag holds ${length}`);
      }
    },
  };
}

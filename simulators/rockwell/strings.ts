import type { Codec } from "../../core/tags/codec.ts";
import { checkTextFits } from "../../core/tags/text-codec.ts";

/** A length of `lengthBytes`, then up to `capacity` bytes of UTF-8, in `size` bytes in all. */
export function countedStringCodec(lengthBytes: number, capacity: number, size: number): Codec {
  return {
    bits: size * 8,
    alignment: lengthBytes * 8,
    read(bytes, bit) {
      const start = (bit >>> 3) + lengthBytes;
      const length = Math.min(bytes.readUIntLE(bit >>> 3, lengthBytes), capacity);
      return bytes.toString("utf8", start, start + length);
    },
    write(bytes, bit, value) {
      const at = bit >>> 3;
      const length = bytes
        .fill(0, at, at + size)
        .write(value as string, at + lengthBytes, capacity);
      bytes.writeUIntLE(length, at, lengthBytes);
    },
    check: (value) => checkTextFits(value as string, "utf8", capacity),
  };
}

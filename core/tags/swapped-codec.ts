import type { Codec } from "./codec.ts";

/** The same layout with its bytes swapped in pairs, from byte `from` on. */
export function swappedCodec(codec: Codec, from = 0): Codec {
  const scratch = Buffer.alloc(codec.bits / 8);
  const pairs = scratch.subarray(from);
  return {
    ...codec,
    read(bytes, bit) {
      bytes.copy(scratch, 0, bit >>> 3);
      pairs.swap16();
      return codec.read(scratch, 0);
    },
    write(bytes, bit, value) {
      codec.write(scratch.fill(0), 0, value);
      pairs.swap16();
      scratch.copy(bytes, bit >>> 3);
    },
  };
}

import { type Codec, numberCodec } from "../../../core/tags/codec.ts";

export const WORD_BITS = 16;

/** The codec of a built-in integer or float. */
export function number(typeName: string): Codec {
  const codec = numberCodec(typeName, "BE") as Codec;
  return { ...codec, alignment: Math.min(codec.bits, WORD_BITS) };
}

// Where the members of structs, function blocks and unions lie.

import { isDeepStrictEqual } from "node:util";
import { alignUp, type Codec, type Part, structCodec } from "../../../core/tags/codec.ts";
import type { Value } from "../../../core/tags/data-type.ts";

export interface StructRules {
  /** The most that anything is aligned to, in bytes. */
  packMode: number;
  /** The size of a function block's hidden pointer. */
  hiddenBytes: number;
  isUnion: boolean;
}

export function layOutStruct(
  members: ReadonlyMap<string, Codec>,
  { packMode, hiddenBytes, isUnion }: StructRules,
): Codec {
  const packed = (alignment: number): number => Math.min(alignment, packMode * 8);
  const parts = new Map<string, Part>();
  let end = hiddenBytes * 8;
  let alignment = packed(Math.max(8, end));
  for (const [name, codec] of members) {
    const offset = isUnion ? 0 : alignUp(end, packed(codec.alignment));
    parts.set(name, { codec, offset });
    end = Math.max(end, offset + codec.bits);
    alignment = Math.max(alignment, packed(codec.alignment));
  }
  const whole = structCodec(parts, alignUp(end, alignment), alignment);
  return isUnion ? unionCodec(whole, members) : whole;
}

/** A value names every member, so only those that differ from memory are stored. */
function unionCodec(whole: Codec, members: ReadonlyMap<string, Codec>): Codec {
  return {
    ...whole,
    write(bytes, bit, value) {
      const given = value as Record<string, Value>;
      const changed = [...members].filter(
        ([name, codec]) => !isDeepStrictEqual(codec.read(bytes, bit), given[name]),
      );
      for (const [name, codec] of changed) codec.write(bytes, bit, given[name] as Value);
    },
  };
}

// A Micro800's strings take a fixed size in memory, and only their length on the wire.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import { ByteWriter } from "../../../core/bytes/writer.ts";

/** From memory's form to the wire's. */
export function packStrings(stored: ByteWriter, size: number): Buffer {
  const packed = new ByteWriter();
  for (let at = 0; at < stored.length; at += size) {
    const length = Math.min(stored.view.getUint8(at), size - 1);
    packed.u8(length).copy(stored, at + 1, length);
  }
  return packed.takeFrom(0);
}

/** From the wire's form to memory's. Undefined if a string is too long. */
export function unpackStrings(data: ByteReader, count: number, size: number): Buffer | undefined {
  const stored = new ByteWriter();
  for (let index = 0; index < count; index++) {
    const length = data.u8();
    if (length >= size) return undefined;
    stored
      .u8(length)
      .append(data.bytes(length))
      .zeros(size - 1 - length);
  }
  return stored.takeFrom(0);
}

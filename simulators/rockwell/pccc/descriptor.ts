// The type and size that precede the data of a typed read or write.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";

const ARRAY = 9;
/** A nibble with this bit set counts the bytes that hold its value. */
const ESCAPE = 8;

export interface Descriptor {
  type: number;
  size: number;
}

function bytesOf({ type, size }: Descriptor): number[] {
  const nibble = (value: number): number => (value < ESCAPE ? value : ESCAPE + 1);
  return [(nibble(type) << 4) | nibble(size), ...[type, size].filter((value) => value >= ESCAPE)];
}

/** An array's size counts its element's descriptor. */
export function writeArrayDescriptor(
  element: Descriptor,
  dataBytes: number,
  out: ByteWriter,
): void {
  const inner = bytesOf(element);
  out.append(Buffer.of(...bytesOf({ type: ARRAY, size: inner.length + dataBytes }), ...inner));
}

function readDescriptor(data: ByteReader): Descriptor {
  const flags = data.u8();
  const field = (nibble: number): number =>
    nibble < ESCAPE
      ? nibble
      : data.bytes(nibble - ESCAPE).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return { type: field(flags >>> 4), size: field(flags & 0x0f) };
}

/** Reads one value's descriptor, or an array's and its element's. */
export function readTypedData(data: ByteReader): { element: Descriptor; bytes: Buffer } {
  const outer = readDescriptor(data);
  const start = data.position;
  const element = outer.type === ARRAY ? readDescriptor(data) : outer;
  return { element, bytes: data.bytes(outer.size - (data.position - start)) };
}

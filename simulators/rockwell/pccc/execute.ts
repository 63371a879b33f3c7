// Carries a command out.

import { type Block, blockOf, copyBits, getBit } from "../../../core/bytes/copy.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "./codes.ts";
import { type Access, type Command, swapWords } from "./command.ts";
import { writeArrayDescriptor } from "./descriptor.ts";
import { directoryOf } from "./diagnostics.ts";
import type { DataFile, PcccProgram } from "./program.ts";

/** A write changes every place or none. */
export function transferData(
  program: PcccProgram,
  { name, op, accesses }: Command,
  out: ByteWriter,
): codes.Status {
  const { readBytes, writeBytes } = program.settings.limits;
  for (const access of accesses) {
    if (access.length > (op === "write" ? writeBytes : readBytes)) return codes.TOO_LARGE;
    if (access.refusal) return access.refusal;
    if (op === "write" && isProtected(access)) return codes.ACCESS_DENIED;
  }
  for (const access of accesses) {
    if (name === codes.READ_DIRECTORY.name) return readDirectory(program, access, out);
    if (op === "write") write(access);
    else read(access, out);
  }
  return codes.OK;
}

/** The runs of bits that a write changes, counted from its first bit. */
export function bitsWritten({ length, mask }: Access): [start: number, end: number][] {
  if (!mask) return [[0, length * 8]];
  const runs: [number, number][] = [];
  for (let bit = 0; bit < length * 8; bit++) {
    if (!getBit(mask, bit)) continue;
    const last = runs.at(-1);
    if (last?.[1] === bit) last[1]++;
    else runs.push([bit, bit + 1]);
  }
  return runs;
}

/** The bits of a write's data from `start` on, packed from the lowest up. */
export function dataFrom({ data }: Access, start: number, end: number): Block {
  const bits = blockOf(Buffer.alloc((end - start + 7) >>> 3));
  copyBits(blockOf(data as Buffer), start, bits, 0, end - start);
  return bits;
}

function isProtected(access: Access): boolean {
  const { readOnlyTags } = access.file as DataFile;
  const first = access.offset * 8;
  return bitsWritten(access).some(([start, end]) =>
    readOnlyTags.touches(first + start, first + end),
  );
}

/** A masked write leaves its word's other bits alone, so it sets off none of their reactions. */
function write(access: Access): void {
  for (const [start, end] of bitsWritten(access)) {
    access.file?.writeBits(access.offset * 8 + start, end - start, dataFrom(access, start, end), 0);
  }
}

function read({ file, offset, length, descriptor, swapsWords }: Access, out: ByteWriter): void {
  if (descriptor) writeArrayDescriptor(descriptor, length, out);
  file?.read(offset, length, out);
  if (swapsWords) swapWords(out.bytes.subarray(out.length - length, out.length));
}

function readDirectory(
  program: PcccProgram,
  { offset, length }: Access,
  out: ByteWriter,
): codes.Status {
  const directory = directoryOf(program);
  if (offset + length > directory.length) return codes.PAST_END;
  out.append(directory.subarray(offset, offset + length));
  return codes.OK;
}

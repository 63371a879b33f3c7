// The status block and the file directory.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { FILE_TYPES } from "./file-types.ts";
import type { PcccProgram } from "./program.ts";

const EXTENDED_TYPE = 0xee;
const DF1_INTERFACE = 0x34;
const SLC_PROCESSOR = 0x5b;
const NAME_BYTES = 11;
const REMOTE_RUN = 0x06;
const REMOTE_PROGRAM = 0x01;
const MEMORY_KB = 32;

const PROGRAM_FILES_AT = 46;
const DATA_FILES_AT = 52;
/** The system's two, and one ladder. */
const PROGRAM_FILES = 3;
const UNUSED_NUMBER = 0x81;

/** By the catalogue number that starts the product's name, which is how clients choose. */
const DIRECTORY_LAYOUTS = [
  { catalogue: /^1761/, sizeAt: 0x23, sizeBias: 0, firstRow: 93, rowBytes: 8 },
  { catalogue: /^176[234]/, sizeAt: 0x28, sizeBias: 19_968, firstRow: 233, rowBytes: 10 },
  { catalogue: /^1766/, sizeAt: 0x2b, sizeBias: 19_968, firstRow: 233, rowBytes: 10 },
];
const SLC_LAYOUT = { sizeAt: 0x23, sizeBias: 0, firstRow: 79, rowBytes: 10 };

export function writeStatusBlock(
  { settings }: PcccProgram,
  isRunning: boolean,
  out: ByteWriter,
): void {
  const { productName, revision } = settings.identity;
  const [catalogue = ""] = productName.split(" ");
  out.u8(0).u8(EXTENDED_TYPE).u8(DF1_INTERFACE).u8(SLC_PROCESSOR).u8(revision.minor);
  out.append(Buffer.from(catalogue.padEnd(NAME_BYTES).slice(0, NAME_BYTES)));
  // No major error, the mode, no flags, a program id, the memory, and no owner.
  out
    .u16le(0)
    .u8(isRunning ? REMOTE_RUN : REMOTE_PROGRAM)
    .u8(0)
    .u16le(0)
    .u8(MEMORY_KB)
    .u8(0);
}

/** File 0. A row is a type's code and the file's bytes. */
export function directoryOf({ settings, files }: PcccProgram): Buffer {
  const { productName } = settings.identity;
  const { sizeAt, sizeBias, firstRow, rowBytes } =
    DIRECTORY_LAYOUTS.find(({ catalogue }) => catalogue.test(productName)) ?? SLC_LAYOUT;
  const directory = Buffer.alloc(firstRow + rowBytes * files.length);
  directory.writeUInt16LE(PROGRAM_FILES, PROGRAM_FILES_AT);
  directory.writeUInt16LE(files.length, DATA_FILES_AT);
  directory.writeUInt16LE(directory.length + sizeBias, 2 * sizeAt);
  for (const [number, file] of files.entries()) {
    const row = firstRow + rowBytes * number;
    directory[row] = file ? (FILE_TYPES[file.letter].codes.at(-1) as number) : UNUSED_NUMBER;
    directory.writeUInt16LE(Math.min(file?.size ?? 0, 0xffff), row + 1);
  }
  return directory;
}

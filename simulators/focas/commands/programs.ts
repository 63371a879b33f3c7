import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Item } from "../../../core/operation.ts";
import { programName } from "../address.ts";
import * as codes from "../codes.ts";
import type { RequestBlock } from "../frame.ts";
import { type Path, type StoredProgram, TEXT_BYTES } from "../path.ts";
import { type Command, fieldsCommand, writeText } from "./command.ts";

const FULL_NAME_BYTES = 256;
const WITH_SIZES_AND_COMMENTS = 2;

const readName: Command = {
  code: 0xcf,
  name: "read-program-name",
  op: "read",
  items: nameItems,
  run(_block, out, path) {
    writeText(out.u32be(path.program.running.read()), nameOf(path), TEXT_BYTES.name);
    return codes.EW_OK;
  },
};

const readFullName: Command = {
  code: 0xfc,
  name: "read-program-path",
  op: "read",
  items: nameItems,
  run(_block, out, path) {
    writeText(out, `//CNC_MEM/USER/PATH${path.number}/${nameOf(path)}`, FULL_NAME_BYTES);
    return codes.EW_OK;
  },
};

const list: Command = {
  code: 0x06,
  name: "list-programs",
  op: "browse",
  items: (block, path) => listed(block, path).map(({ comment }) => comment.item()),
  run(block, out, path) {
    if (block.a3 !== WITH_SIZES_AND_COMMENTS) return codes.EW_ATTRIB;
    if (block.a2 < 1) return codes.EW_LENGTH;
    for (const { number, size, comment } of listed(block, path)) {
      writeText(out.u32be(number).u32be(size), comment.read(), TEXT_BYTES.comment);
    }
    return codes.EW_OK;
  },
};

export const PROGRAM_COMMANDS = [
  fieldsCommand(
    0x1c,
    "read-program-numbers",
    ({ program }) => [program.running, program.main],
    writeLong,
  ),
  fieldsCommand(0x1d, "read-sequence-number", ({ program }) => [program.sequence], writeLong),
  readName,
  readFullName,
  list,
];

function writeLong(out: ByteWriter, value: number): void {
  out.u32be(value);
}

/** A program without a name goes by its number. */
function nameOf({ program }: Path): string {
  return program.name.read().toString() || programName(program.running.read());
}

function nameItems(_block: RequestBlock, { program }: Path): Item[] {
  return [program.running.item(), program.name.item()];
}

function listed({ a1: first, a2: most }: RequestBlock, { directory }: Path): StoredProgram[] {
  return directory.filter(({ number }) => number >= first).slice(0, Math.max(most, 0));
}

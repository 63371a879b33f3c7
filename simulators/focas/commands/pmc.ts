// The arguments are the first byte, the last byte, the area and the data type.

import { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Item } from "../../../core/operation.ts";
import type { Area } from "../../../core/tags/area.ts";
import * as codes from "../codes.ts";
import type { RequestBlock } from "../frame.ts";
import type { FocasProgram } from "../program.ts";
import type { Command } from "./command.ts";

/** By data type: byte, word, long, none, float, double. */
const WIDTHS = [1, 2, 4, undefined, 4, 8];

const scratch = new ByteWriter();

const read: Command = {
  code: 0x8001,
  device: codes.PMC,
  name: "read-pmc",
  op: "read",
  items: (block, _path, program) => [itemOf(block, program)],
  run(block, out, _path, program) {
    const outcome = checkRange(block, program);
    if (outcome !== codes.EW_OK) return outcome;
    const start = out.length;
    (program.pmc[block.a3] as Area).read(block.a1, block.a2 - block.a1 + 1, out);
    reverseElements(out, start, WIDTHS[block.a4] as number);
    return codes.EW_OK;
  },
};

const write: Command = {
  code: 0x8002,
  device: codes.PMC,
  name: "write-pmc",
  op: "write",
  items(block, _path, program) {
    const isSound = checkWrite(block, program) === codes.EW_OK;
    const data = isSound ? asInMemory(block).takeFrom(0) : undefined;
    return [{ ...itemOf(block, program), data }];
  },
  run(block, _out, _path, program) {
    const outcome = checkWrite(block, program);
    if (outcome !== codes.EW_OK) return outcome;
    const area = program.pmc[block.a3] as Area;
    if (area.readOnlyTags.touches(block.a1 * 8, (block.a2 + 1) * 8)) return codes.EW_PROT;
    area.write(block.a1, block.dataLength, asInMemory(block), 0);
    return codes.EW_OK;
  },
};

export const PMC_COMMANDS = [read, write];

function checkRange(block: RequestBlock, program: FocasProgram): codes.Outcome {
  const length = block.a2 - block.a1 + 1;
  if (length < 1 || length > program.model.longestBody) return codes.REJECT_FRAME;
  const area = program.pmc[block.a3];
  const width = WIDTHS[block.a4];
  if (area === undefined || width === undefined) return codes.EW_ATTRIB;
  if (block.a1 < 0 || block.a2 >= area.size) return codes.EW_NUMBER;
  return length % width === 0 ? codes.EW_OK : codes.EW_LENGTH;
}

function checkWrite(block: RequestBlock, program: FocasProgram): codes.Outcome {
  const isWhole = block.dataLength === block.a2 - block.a1 + 1;
  return checkRange(block, program) || (isWhole ? codes.EW_OK : codes.EW_LENGTH);
}

function itemOf({ a1: first, a2: last, a3: area }: RequestBlock, { pmc }: FocasProgram): Item {
  const space = pmc[area];
  const name = `${codes.PMC_AREAS[area] ?? `area ${area}:`}${first}`;
  return {
    address: first === last ? name : `${name}..${last}`,
    span: space && first <= last ? { space, start: first * 8, end: (last + 1) * 8 } : undefined,
  };
}

function asInMemory({ input, dataAt, dataLength, a4 }: RequestBlock): ByteWriter {
  scratch.length = 0;
  reverseElements(scratch.copy(input, dataAt, dataLength), 0, WIDTHS[a4] as number);
  return scratch;
}

/** Elements are little-endian in memory and big-endian on the wire. */
function reverseElements({ view, length: end }: ByteWriter, start: number, width: number): void {
  if (width === 2) {
    for (let at = start; at < end; at += 2) view.setInt16(at, view.getInt16(at, true));
  } else if (width === 4) {
    for (let at = start; at < end; at += 4) view.setInt32(at, view.getInt32(at, true));
  } else if (width === 8) {
    for (let at = start; at < end; at += 8) view.setBigInt64(at, view.getBigInt64(at, true));
  }
}

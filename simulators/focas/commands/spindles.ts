import * as codes from "../codes.ts";
import type { NumberField } from "../field.ts";
import type { RequestBlock } from "../frame.ts";
import type { Path } from "../path.ts";
import { NAME_BYTES } from "./axes.ts";
import { type Command, select, writeNum, writeNums, writeText } from "./command.ts";

/** By kind. There is no gear, so the motor turns as fast as the spindle. */
const QUANTITIES = ["load", "speed", undefined, "speed", "load", "speed"] as const;

const readSpeed: Command = {
  code: 0x25,
  name: "read-spindle-speed",
  op: "read",
  items: (_block, { spindles }) => spindles.slice(0, 1).map(({ speed }) => speed.item()),
  run(_block, out, { spindles }) {
    writeNum(out, spindles[0]?.speed.read() ?? 0);
    return codes.EW_OK;
  },
};

const readData: Command = {
  code: 0x40,
  name: "read-spindle-data",
  op: "read",
  items: (block, path) => fieldsOf(block, path)?.map((field) => field.item()) ?? [],
  run(block, out, path) {
    const fields = fieldsOf(block, path);
    if (!fields) return codes.EW_ATTRIB;
    writeNums(out, fields, block.a2 === codes.ALL ? codes.MAX_SPINDLES : 1, 0);
    return codes.EW_OK;
  },
};

const readNames: Command = {
  code: 0x8a,
  name: "read-spindle-names",
  run({ a1: kind }, out, { spindles }) {
    if (Math.abs(kind) > 1) return codes.EW_ATTRIB;
    for (const { name } of spindles) writeText(out, name, NAME_BYTES);
    return codes.EW_OK;
  },
};

export const SPINDLE_COMMANDS = [readSpeed, readData, readNames];

function fieldsOf({ a1: kind, a2: spindle }: RequestBlock, path: Path): NumberField[] | undefined {
  const quantity = QUANTITIES[kind];
  return quantity && select(path.spindles, spindle)?.map((each) => each[quantity]);
}

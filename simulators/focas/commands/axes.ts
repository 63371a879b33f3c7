import * as codes from "../codes.ts";
import type { NumberField } from "../field.ts";
import type { RequestBlock } from "../frame.ts";
import type { Path, Position } from "../path.ts";
import { type Command, fieldsCommand, select, writeNum, writeNums, writeText } from "./command.ts";

export const NAME_BYTES = 4;

/** By kind. */
const POSITIONS: readonly (Position | undefined)[] = [
  "absolute",
  "machine",
  "relative",
  "distance",
  "absolute",
  undefined,
  "relative",
  "distance",
];
const LOADS: Readonly<Record<number, "load" | "current">> = { 1: "load", 3: "current" };
const FEED_UNITS = { mm: 3, inch: 4 };
const SPINDLE_UNIT = 5;
const ALL_POSITIONS_SHOWN = 0x0f;

const readPosition: Command = {
  code: 0x26,
  name: "read-position",
  op: "read",
  items: (block, path) => positionsOf(block, path)?.map((field) => field.item()) ?? [],
  run(block, out, path, { settings }) {
    const fields = positionsOf(block, path);
    if (!fields) return codes.EW_ATTRIB;
    writeNums(out, fields, block.a2 === codes.ALL ? codes.MAX_AXES : 1, settings.decimals);
    return codes.EW_OK;
  },
};

const readServoLoad: Command = {
  code: 0x56,
  name: "read-servo-load",
  op: "read",
  items: (block, path) => loadsOf(block, path)?.map((field) => field.item()) ?? [],
  run(block, out, path) {
    const fields = loadsOf(block, path);
    if (!fields) return codes.EW_ATTRIB;
    writeNums(out, fields, codes.MAX_AXES, fields[0]?.scale.decimals ?? 0);
    return codes.EW_OK;
  },
};

const readNames: Command = {
  code: 0x89,
  name: "read-axis-names",
  run({ a1: kind }, out, { axes }) {
    if (kind !== 0 && kind !== codes.ALL) return codes.EW_ATTRIB;
    // All kinds are the axis's own name, then its label on each of three displays.
    const copies = kind === 0 ? 1 : 4;
    for (const { name } of axes) {
      for (let copy = 0; copy < copies; copy++) writeText(out, name, NAME_BYTES);
    }
    return codes.EW_OK;
  },
};

const readUnits: Command = {
  code: 0x88,
  name: "read-units",
  run({ a1: kind }, out, { axes }, { settings }) {
    if (kind < 1 || kind > 4) return codes.EW_ATTRIB;
    const common = kind === 3 ? FEED_UNITS[settings.unit] : SPINDLE_UNIT;
    for (let slot = 0; slot < codes.MAX_AXES; slot++) {
      const unit = kind <= 2 ? (axes[slot]?.unitCode ?? 0) : common;
      out.u16be(unit).u16be(unit);
    }
    return codes.EW_OK;
  },
};

const readDisplayFlags: Command = {
  code: 0xa3,
  name: "read-display-flags",
  run({ a1: kind, a2: axis }, out, { axes }) {
    if (kind !== 0 || axis !== codes.ALL) return codes.EW_ATTRIB;
    for (let slot = 0; slot < codes.MAX_AXES; slot++) {
      out.u32be(slot < axes.length ? ALL_POSITIONS_SHOWN : 0);
    }
    return codes.EW_OK;
  },
};

export const AXIS_COMMANDS = [
  readPosition,
  fieldsCommand(0x24, "read-feed", ({ feed }) => [feed], writeNum),
  readServoLoad,
  readNames,
  readUnits,
  readDisplayFlags,
];

function positionsOf({ a1: kind, a2: axis }: RequestBlock, path: Path): NumberField[] | undefined {
  const position = POSITIONS[kind];
  return position && select(path.axes, axis)?.map((each) => each[position]);
}

function loadsOf({ a1: kind }: RequestBlock, { axes }: Path): NumberField[] | undefined {
  const load = LOADS[kind];
  return load && axes.map((axis) => axis[load]);
}

// On the wire a parameter is its number, an axis, a size code, and a NUM for each possible axis.

import type { Item } from "../../../core/operation.ts";
import * as codes from "../codes.ts";
import { slotBytes, slotItem } from "../field.ts";
import type { RequestBlock } from "../frame.ts";
import type { Parameter } from "../parameter.ts";
import type { Path } from "../path.ts";
import { type Command, NUM_BYTES, writeNum } from "./command.ts";

const HEAD_BYTES = 8;
const PARAMETER_BYTES = HEAD_BYTES + codes.MAX_AXES * NUM_BYTES;
/** FANUC's library refuses to write unless the information has exactly 28 bytes. */
const INFORMATION_PADDING = 14;
const REAL = 4;
/** By size code. */
const INTEGER_BITS = [8, 8, 16, 32];

interface Selection {
  parameter: Parameter;
  first: number;
  count: number;
}

function readCommand(code: number, name: string, hasDecimals: boolean): Command {
  return {
    code,
    name,
    op: "read",
    items: ({ a1, a3 }, path) => [itemOf(path, a1, a3)],
    run({ a1: number, a2: last, a3: axis }, out, path, { settings }) {
      if (!hasDecimals && settings.model === "31i") return codes.EW_FUNC;
      const selection = number === last ? select(path, number, axis) : codes.EW_NUMBER;
      if (typeof selection === "number") return selection;
      const { parameter, first, count } = selection;
      const { field, sizeCode } = parameter;
      out.u32be(number).u16be(axis).u16be(sizeCode);
      for (let slot = 0; slot < codes.MAX_AXES; slot++) {
        const value = slot < count ? field.read(first + slot) : 0;
        if (hasDecimals) writeNum(out, value, field.scale.decimals);
        else out.u32be(value);
      }
      return codes.EW_OK;
    },
  };
}

const write: Command = {
  code: 0x8e,
  name: "write-parameter",
  op: "write",
  items(block, path) {
    if (block.dataLength < HEAD_BYTES) return [];
    const data = block.data();
    const request = parseWrite(block, path);
    const written = typeof request === "number" ? undefined : slotBytes(request.values);
    return [{ ...itemOf(path, data.readInt32BE(0), data.readInt16BE(4)), data: written }];
  },
  run(block, _out, path) {
    const request = parseWrite(block, path);
    if (typeof request === "number") return request;
    const { field } = request.parameter;
    if (field.isProtected) return codes.EW_PROT;
    field.write(request.values, request.first);
    return codes.EW_OK;
  },
};

const readInformation: Command = {
  code: 0xa0,
  name: "read-parameter-info",
  run({ a1: number, a2: count }, out, { parameters }) {
    const parameter = parameters.get(number);
    if (!parameter) return codes.EW_NUMBER;
    if (count !== 1) return codes.EW_LENGTH;
    let [previous, next] = [0, 0];
    for (const other of parameters.keys()) {
      if (other < number && other > previous) previous = other;
      if (other > number && (next === 0 || other < next)) next = other;
    }
    out.u32be(previous).u32be(next).u32be(number);
    out.u16be(parameter.sizeCode).zeros(INFORMATION_PADDING);
    return codes.EW_OK;
  },
};

export const PARAMETER_COMMANDS = [
  readCommand(0x8d, "read-parameter", true),
  readCommand(0x0e, "read-old-parameter", false),
  write,
  readInformation,
];

function select(path: Path, number: number, axis: number): Selection | codes.Outcome {
  const parameter = path.parameters.get(number);
  if (!parameter) return codes.EW_NUMBER;
  if (parameter.field.type.kind !== "array")
    return axis === 0 ? { parameter, first: 0, count: 1 } : codes.EW_ATTRIB;
  if (axis === codes.ALL) return { parameter, first: 0, count: path.axes.length };
  return path.axes[axis - 1] ? { parameter, first: axis - 1, count: 1 } : codes.EW_ATTRIB;
}

function itemOf(path: Path, number: number, axis: number): Item {
  const address = path.addressOf({ kind: "parameter", number });
  const selection = select(path, number, axis);
  if (typeof selection === "number") return { address };
  return slotItem(address, selection.parameter.field.area, selection.first, selection.count);
}

function parseWrite(
  block: RequestBlock,
  path: Path,
): (Selection & { values: number[] }) | codes.Outcome {
  if (block.dataLength !== PARAMETER_BYTES) return codes.EW_LENGTH;
  const data = block.data();
  const selection = select(path, data.readInt32BE(0), data.readInt16BE(4));
  if (typeof selection === "number") return selection;
  const { parameter, count } = selection;
  if (data.readUInt16BE(6) !== parameter.sizeCode) return codes.EW_ATTRIB;
  const { min, max, decimals } = parameter.field.scale;
  const integers = Array.from({ length: count }, (_, slot) =>
    integerAt(data, HEAD_BYTES + slot * NUM_BYTES, parameter),
  );
  if (!integers.every((integer) => integer >= min && integer <= max)) return codes.EW_DATA;
  return { ...selection, values: integers.map((integer) => integer / 10 ** decimals) };
}

/** A written value, in the parameter's own decimals. */
function integerAt(data: Buffer, at: number, { sizeCode, field }: Parameter): number {
  const value = data.readInt32BE(at);
  if (sizeCode === REAL) {
    return Math.round(value * 10 ** (field.scale.decimals - data.readInt16BE(at + 6)));
  }
  // A client cannot know whether the parameter is signed, so it may have extended either way.
  const span = 2 ** (INTEGER_BITS[sizeCode] as number);
  if (value < field.scale.min && value >= -span / 2) return value + span;
  return value > field.scale.max && value < span ? value - span : value;
}

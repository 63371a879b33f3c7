import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Item } from "../../../core/operation.ts";
import * as codes from "../codes.ts";
import { readSlot, slotBytes, slotItem, writeSlots } from "../field.ts";
import type { RequestBlock } from "../frame.ts";
import { SLOT_BYTES } from "../layout.ts";
import type { Path } from "../path.ts";
import { type Command, NUM_BYTES, writeNum } from "./command.ts";

const MACRO_DIGITS = 9;
const VACANT_DECIMALS = -1;

const read: Command = {
  code: 0x15,
  name: "read-macros",
  op: "read",
  items: ({ a1, a2 }, path) => [itemOf(path, a1, a2 - a1 + 1)],
  run({ a1: first, a2: last }, out, { macros }, { model }) {
    const count = last - first + 1;
    if (count < 1 || count * NUM_BYTES > model.longestBody) return codes.REJECT_FRAME;
    if (!macros.has(first, count)) return codes.EW_NUMBER;
    for (let number = first; number <= last; number++) {
      writeNineDigits(out, readSlot(macros.area, number));
    }
    return codes.EW_OK;
  },
};

const readDoubles: Command = {
  code: 0xa7,
  name: "read-macro-doubles",
  op: "read",
  items: ({ a1, a2 }, path) => [itemOf(path, a1, a2)],
  run({ a1: first, a2: count }, out, { macros }, { model }) {
    if (count < 1 || count * SLOT_BYTES > model.longestBody) return codes.REJECT_FRAME;
    if (!macros.has(first, count)) return codes.EW_NUMBER;
    macros.area.read(first * SLOT_BYTES, count * SLOT_BYTES, out);
    return codes.EW_OK;
  },
};

const write: Command = {
  code: 0x16,
  name: "write-macro",
  op: "write",
  items: (block, path) => [writeItem(block, path, parseNum)],
  run(block, _out, path) {
    const isWhole = block.dataLength === (block.a2 - block.a1 + 1) * NUM_BYTES;
    return isWhole ? store(block, path, parseNum) : codes.EW_LENGTH;
  },
};

const writeDoubles: Command = {
  code: 0xa8,
  name: "write-macro-doubles",
  op: "write",
  items: (block, path) => [writeItem(block, path, parseDouble)],
  run(block, out, path) {
    out.u32be(block.dataLength / SLOT_BYTES);
    return store(block, path, parseDouble);
  },
};

export const MACRO_COMMANDS = [read, readDoubles, write, writeDoubles];

/** Eight bytes of either form. NaN is vacant. */
type Parse = (data: Buffer, at: number) => number;

function parseDouble(data: Buffer, at: number): number {
  return data.readDoubleBE(at);
}

function parseNum(data: Buffer, at: number): number {
  const [value, decimals] = [data.readInt32BE(at), data.readInt16BE(at + 6)];
  // Through text, the result is the double nearest to the decimal.
  return value === 0 && decimals === VACANT_DECIMALS ? Number.NaN : Number(`${value}e${-decimals}`);
}

function valuesOf(block: RequestBlock, parse: Parse): number[] {
  const data = block.data();
  const length = Math.floor(data.length / SLOT_BYTES);
  return Array.from({ length }, (_, index) => parse(data, index * SLOT_BYTES));
}

function store(block: RequestBlock, { macros }: Path, parse: Parse): codes.Outcome {
  const values = valuesOf(block, parse);
  if (values.length === 0 || block.dataLength % SLOT_BYTES !== 0) return codes.EW_LENGTH;
  if (!macros.has(block.a1, values.length)) return codes.EW_NUMBER;
  if (macros.isProtected(block.a1, values.length)) return codes.EW_PROT;
  if (values.some((value) => Math.abs(value) === Number.POSITIVE_INFINITY)) return codes.EW_DATA;
  writeSlots(macros.area, block.a1, values);
  return codes.EW_OK;
}

function writeItem(block: RequestBlock, path: Path, parse: Parse): Item {
  const values = valuesOf(block, parse);
  return { ...itemOf(path, block.a1, values.length), data: slotBytes(values) };
}

function itemOf(path: Path, first: number, count: number): Item {
  const name = path.addressOf({ kind: "macro", number: first });
  const address = count > 1 ? `${name}..${first + count - 1}` : name;
  return count > 0 ? slotItem(address, path.macros.area, first, count) : { address };
}

/** As a control does: 12.345 is 123450000 with 7 decimals. */
function writeNineDigits(out: ByteWriter, value: number): void {
  if (value === 0 || !Number.isFinite(value)) {
    writeNum(out, 0, value === 0 ? 0 : VACANT_DECIMALS);
    return;
  }
  const [mantissa = "", exponent] = value.toExponential(MACRO_DIGITS - 1).split("e");
  const digits = Number(mantissa.replace(".", ""));
  const decimals = MACRO_DIGITS - 1 - Number(exponent);
  // Clients take these decimals for vacant whatever the value, so such a number loses a digit.
  if (decimals === VACANT_DECIMALS) writeNum(out, Math.round(digits / 10), decimals - 1);
  else writeNum(out, digits, decimals);
}

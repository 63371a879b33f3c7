// What a command supplies, and the pieces that most replies are made of.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Item, Op } from "../../../core/operation.ts";
import { ALL, EW_OK, type Outcome } from "../codes.ts";
import type { NumberField } from "../field.ts";
import type { RequestBlock } from "../frame.ts";
import type { Path } from "../path.ts";
import type { FocasProgram } from "../program.ts";

export const NUM_BYTES = 8;

export interface Command {
  code: number;
  /** The CNC by default. */
  device?: number;
  name: string;
  op?: Op;
  /** The places that it touches. It changes nothing, and takes any arguments. */
  items?(block: RequestBlock, path: Path, program: FocasProgram): Item[];
  /** Appends the reply's data, which is dropped unless it returns EW_OK. */
  run(block: RequestBlock, out: ByteWriter, path: Path, program: FocasProgram): Outcome;
}

/** A command without arguments that reads some fields, one after another. */
export function fieldsCommand(
  code: number,
  name: string,
  fieldsOf: (path: Path) => readonly NumberField[],
  write: (out: ByteWriter, value: number) => void,
): Command {
  return {
    code,
    name,
    op: "read",
    items: (_block, path) => fieldsOf(path).map((field) => field.item()),
    run(_block, out, path) {
      for (const field of fieldsOf(path)) write(out, field.read());
      return EW_OK;
    },
  };
}

/** A NUM stands for value / 10^decimals. */
export function writeNum(out: ByteWriter, value: number, decimals = 0): void {
  out.u32be(value).u16be(10).u16be(decimals);
}

/** Fills the slots that no field takes with zeros of these decimals. */
export function writeNums(
  out: ByteWriter,
  fields: readonly NumberField[],
  slots: number,
  decimals: number,
): void {
  for (const field of fields) writeNum(out, field.read(), field.scale.decimals);
  for (let slot = fields.length; slot < slots; slot++) writeNum(out, 0, decimals);
}

/** Cut or padded with zeros to `width` bytes. */
export function writeText(out: ByteWriter, text: Buffer | string, width: number): void {
  const bytes = (typeof text === "string" ? Buffer.from(text) : text).subarray(0, width);
  out.append(bytes).zeros(width - bytes.length);
}

/** The axes or spindles that a number from 1, or ALL, stands for. Undefined if there is no such. */
export function select<Part>(parts: readonly Part[], number: number): readonly Part[] | undefined {
  if (number === ALL) return parts;
  const part = parts[number - 1];
  return part && [part];
}

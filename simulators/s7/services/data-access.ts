// Reads and writes. Each item succeeds or fails by itself.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Injected } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import type { Memory } from "../memory.ts";
import type { Pdu } from "../pdu.ts";
import type { S7Program } from "../program.ts";
import { BIT, type Variable, VariableList } from "./variables.ts";

/** Its code, its transport and its length. */
const ITEM_HEADER_BYTES = 4;

/** Shown each variable's code and value. A DB range for which it returns true goes as one byte. */
export type UnchangedTest = (index: number, bytes: Buffer) => boolean;

const variables = new VariableList();

/** `limit` is the length that `out` may reach. */
export function readVariables(
  program: S7Program,
  { parameters }: Pdu,
  limit: number,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Outcome {
  variables.parse(parameters, parameters.u8());
  return appendValues(program, variables, limit, out.u8(variables.items), injected, undefined);
}

export function writeVariables(
  program: S7Program,
  { parameters, data }: Pdu,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Outcome {
  variables.parse(parameters, parameters.u8());
  if (variables.length !== variables.items) return codes.NOT_SUPPORTED;
  variables.parseValues(data);
  out.u8(variables.items);
  for (let index = 0; index < variables.length; index++) {
    const variable = variables.at(index);
    let code = injected?.items[index] ?? variable.locate(program, true);
    if (code === codes.SUCCESS && injected?.items[index] === undefined) {
      const { area } = variable.memory as Memory;
      if (variable.valueBytes !== variable.bytes) code = codes.TYPE_INCONSISTENT;
      else area.writeBits(variable.firstBit, variable.bits, data.block, variable.valueAt);
    }
    out.u8(code);
  }
  return codes.OK;
}

/** An item of odd length is padded, unless it is the last. One that fails has length 0. */
export function appendValues(
  program: S7Program,
  list: VariableList,
  limit: number,
  out: ByteWriter,
  injected: Injected | undefined,
  isUnchanged: UnchangedTest | undefined,
): codes.Outcome {
  const start = out.length;
  let rangesAt = 0;
  for (let index = 0; index < list.length; index++) {
    const variable = list.at(index);
    const refusal = injected?.items[index];
    const code = refusal ?? variable.locate(program, false);
    const bytes = code === codes.SUCCESS && refusal === undefined ? variable.bytes : 0;
    const isRange = variable.rangesLeft > 0;
    if (rangesAt === 0 && (out.length - start) & 1) out.u8(0);
    if (isRange && rangesAt === 0) {
      rangesAt = out.u8(codes.SUCCESS).u8(codes.AS_OCTETS).u16be(0).length;
    }
    const at = out.length;
    if (at + (isRange ? 1 : ITEM_HEADER_BYTES) + bytes > limit) return codes.PDU_TOO_LARGE;
    if (isRange) out.u8(code);
    else out.u32be((code << 24) | (bytes === 0 ? 0 : transportAndLength(variable, bytes)));
    if (bytes > 0) appendValue(variable, bytes, out);
    if (isUnchanged?.(index, out.bytes.subarray(at, out.length)) && isRange) {
      out.length = at;
      out.u8(codes.UNCHANGED);
    }
    if (variable.rangesLeft === 1) {
      out.view.setUint16(rangesAt - 2, out.length - rangesAt);
      rangesAt = 0;
    }
  }
  return codes.OK;
}

function transportAndLength({ transport, bits }: Variable, bytes: number): number {
  return (transport << 16) | (transport <= codes.AS_INTEGER ? bits : bytes);
}

function appendValue({ memory, type, firstBit }: Variable, bytes: number, out: ByteWriter): void {
  const { area } = memory as Memory;
  if (type === BIT) area.readBits(firstBit, 1, out);
  else area.read(firstBit >>> 3, bytes, out);
}

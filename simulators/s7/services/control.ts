// Stop, start, and the two services that tidy a CPU's memory.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";

const PROGRAM = "P_PROGRAM";
/** Copy RAM to ROM, and compress. Neither changes anything that a client can see. */
const HOUSEKEEPING = ["_MODU", "_GARB"];
const ALREADY_RUNNING = 0x03;
const ALREADY_STOPPED = 0x07;

/** `parameters` is past the function code. */
export function parseServiceName(functionCode: number, parameters: ByteReader): string {
  if (functionCode === codes.PLC_STOP) parameters.skip(5);
  else {
    parameters.skip(7);
    parameters.skip(parameters.u16be());
  }
  return parameters.bytes(parameters.u8()).toString("latin1");
}

export function control(
  { cpu, mayControl }: Conversation,
  functionCode: number,
  parameters: ByteReader,
  out: ByteWriter,
): codes.Outcome {
  const name = parseServiceName(functionCode, parameters);
  const isStart = functionCode === codes.PLC_CONTROL;
  const isKnown = name === PROGRAM || (isStart && HOUSEKEEPING.includes(name));
  if (!isKnown || !cpu.offers("control")) return codes.NOT_SUPPORTED;
  if (!mayControl) return codes.PROTECTED;
  if (name !== PROGRAM) return codes.OK;
  if (isStart === cpu.isRunning) {
    out.u8(isStart ? ALREADY_RUNNING : ALREADY_STOPPED);
    return codes.WRONG_MODE;
  }
  cpu.context.setRunning(isStart);
  return codes.OK;
}

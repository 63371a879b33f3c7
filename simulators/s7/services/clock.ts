import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import { DT_BYTES, dtBytes, dtCodec } from "../layout/times.ts";
import { type Call, EMPTY, type Result } from "./envelope.ts";

/** CPUs send 19 as the century, whatever the year. */
const PREFIX = Buffer.of(0x00, 0x19);

export function readClock({ cpu }: Conversation): Result {
  return Buffer.concat([PREFIX, dtBytes(cpu.date())]);
}

export function setClock({ cpu, mayControl }: Conversation, { payload }: Call): Result {
  if (!mayControl) return codes.PROTECTED;
  if (payload.remaining !== PREFIX.length + DT_BYTES) return codes.INVALID_TIME;
  payload.skip(PREFIX.length);
  const given = payload.bytes(DT_BYTES);
  const date = dtCodec.read(given, 0) as number;
  // A day or a digit that does not exist comes back as another. The weekday is not checked.
  if (dtBytes(date).readBigUInt64BE() >> 4n !== given.readBigUInt64BE() >> 4n) {
    return codes.INVALID_TIME;
  }
  cpu.setDate(date);
  return EMPTY;
}

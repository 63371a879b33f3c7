// Tells a client that asks when the CPU stops or starts.

import { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import { sealHeader } from "../pdu.ts";
import type { Call, Result } from "./envelope.ts";

const MODE_EVENTS = 0x01;
const ALARM_EVENTS = 0x80;
const ACCEPTED = Buffer.of(0x02, 0x00);
const [STOP, RUN] = [0x00, 0x02];

/** Each request replaces the last, so an empty mask ends the subscription. */
export function subscribeToMessages(conversation: Conversation, { payload }: Call): Result {
  const { cpu } = conversation;
  const events = payload.u8();
  if (events & ALARM_EVENTS) return codes.NOT_SUPPORTED;
  conversation.cancelMessages?.();
  if (events & MODE_EVENTS) {
    const announce = (): void => conversation.push(modeMessage(cpu.isRunning));
    cpu.modeObservers.add(announce);
    conversation.cancelMessages = () => void cpu.modeObservers.delete(announce);
  }
  return ACCEPTED;
}

function modeMessage(isRunning: boolean): Buffer {
  const parameters = Buffer.of(0x01, 0x00, 0x10, 0x10, 0x00, 0x00, isRunning ? RUN : STOP, 0x00);
  const out = new ByteWriter();
  sealHeader(out, out.reserve(codes.HEADER_BYTES), codes.USER_DATA, 0, parameters.length, 0);
  return out.append(parameters).takeFrom(0);
}

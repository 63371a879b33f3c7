// The services beyond reads and writes, and the cutting of their long replies into parts.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Injected } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import type { Pdu } from "../pdu.ts";
import { blockInfo, countBlocks, listBlocks } from "./blocks.ts";
import { readClock, setClock } from "./clock.ts";
import { subscribe, unsubscribe } from "./cyclic.ts";
import {
  appendUserData,
  type Call,
  EMPTY,
  ENVELOPE_BYTES,
  type Envelope,
  parseCall,
  REPLY,
  type Result,
} from "./envelope.ts";
import { subscribeToMessages } from "./messages.ts";
import { clearPassword, enterPassword } from "./password.ts";
import { readSzl } from "./szl.ts";

/** A client only echoes it, to ask for the next part. */
const SEQUENCE = 1;

type Handler = (conversation: Conversation, call: Call, injected: Injected | undefined) => Result;

const HANDLERS: Record<number, Handler> = {
  [codes.CYCLIC_READ]: subscribe,
  [codes.CYCLIC_ON_CHANGE]: subscribe,
  [codes.CYCLIC_MODIFY]: subscribe,
  [codes.CYCLIC_UNSUBSCRIBE]: unsubscribe,
  [codes.COUNT_BLOCKS]: countBlocks,
  [codes.LIST_BLOCKS]: listBlocks,
  [codes.BLOCK_INFO]: blockInfo,
  [codes.READ_SZL]: readSzl,
  [codes.SUBSCRIBE_MESSAGES]: subscribeToMessages,
  [codes.ENTER_PASSWORD]: enterPassword,
  [codes.CLEAR_PASSWORD]: clearPassword,
  [codes.READ_CLOCK]: readClock,
  [codes.SET_CLOCK]: setClock,
};

/** A refusal goes in the reply's parameters, so the PDU itself is always OK. */
export function answerUserData(
  conversation: Conversation,
  request: Pdu,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Outcome {
  const call = parseCall(request);
  const { functionId } = call;
  const { reference } = request;
  const envelope: Envelope = { direction: REPLY, reference, functionId, sequence: SEQUENCE };
  const { remainder } = conversation;
  const refusal =
    injected && (injected.items.length ? codes.requestError(injected) : injected.whole);
  if (refusal === undefined && remainder?.functionId === functionId && !call.payload.remaining) {
    conversation.remainder = undefined;
    appendPart(conversation, envelope, remainder.bytes, remainder.unitReference, out);
    return codes.OK;
  }
  const result = refusal ?? execute(conversation, call, injected);
  if (typeof result === "number") appendUserData({ ...envelope, error: result }, EMPTY, out);
  else if (Buffer.isBuffer(result)) appendPart(conversation, envelope, result, 0, out);
  else appendUserData({ ...envelope, sequence: result.sequence }, result.payload, out);
  return codes.OK;
}

function execute(conversation: Conversation, call: Call, injected: Injected | undefined): Result {
  const known = codes.USER_FUNCTIONS.get(call.functionId);
  const handler = known && conversation.cpu.offers(known.service) && HANDLERS[call.functionId];
  return handler ? handler(conversation, call, injected) : codes.NOT_SUPPORTED;
}

/** `earlierUnit` is 0 for the first part. */
function appendPart(
  conversation: Conversation,
  envelope: Envelope,
  payload: Buffer,
  earlierUnit: number,
  out: ByteWriter,
): void {
  const { functionId } = envelope;
  const room = conversation.pduBytes - ENVELOPE_BYTES;
  // A CPU cuts a block list between entries, and a little short of the room.
  const most = functionId === codes.LIST_BLOCKS ? (room - 6) & ~3 : room;
  const hasMore = payload.length > most;
  const unitReference = earlierUnit || (hasMore ? (conversation.longReplies++ % 255) + 1 : 0);
  if (hasMore)
    conversation.remainder = { functionId, unitReference, bytes: payload.subarray(most) };
  appendUserData({ ...envelope, unitReference, hasMore }, payload.subarray(0, most), out);
}

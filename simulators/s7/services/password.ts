import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import { type Call, EMPTY, type Result } from "./envelope.ts";

const PASSWORD_BYTES = 8;
const KEY = 0x55;

export function enterPassword(conversation: Conversation, { payload }: Call): Result {
  const { password } = conversation.cpu.program.settings;
  const sent = payload.bytes(PASSWORD_BYTES);
  if (password === undefined) return codes.NO_PASSWORD_SET;
  // Each byte is mixed with the key, and with the byte sent two places before it.
  const given = Buffer.from(sent.map((byte, index) => byte ^ KEY ^ (sent[index - 2] ?? 0)));
  if (given.toString("latin1") !== password.padEnd(PASSWORD_BYTES)) return codes.WRONG_PASSWORD;
  conversation.password = password;
  return EMPTY;
}

export function clearPassword(conversation: Conversation): Result {
  if (conversation.password === undefined) return codes.NOT_LOGGED_IN;
  conversation.password = undefined;
  return EMPTY;
}

// Short writes wait for the end of this turn of the event loop, and then leave back to back.
// Spread between reads, each would have to wake a client that went to sleep after the last.

import { setImmediate } from "node:timers";

export interface Sender {
  send(bytes: Buffer, start: number, length: number): void;
}

/** Longer writes leave at once, uncopied. */
export const LONGEST_BURST_WRITE = 4096;

const bytes = Buffer.alloc(16 * LONGEST_BURST_WRITE);
const senders: Sender[] = [];
const lengths: number[] = [];
let used = 0;
let isScheduled = false;

export function addToBurst(sender: Sender, source: Buffer, length: number): void {
  source.copy(bytes, used, 0, length);
  used += length;
  senders.push(sender);
  lengths.push(length);
  if (used + LONGEST_BURST_WRITE > bytes.length) sendBurst();
  if (isScheduled) return;
  isScheduled = true;
  setImmediate(endTurn);
}

/** Call it before anything that must not pass the writes that wait. */
export function sendBurst(): void {
  for (let index = 0, start = 0; index < senders.length; index++) {
    const length = lengths[index] as number;
    (senders[index] as Sender).send(bytes, start, length);
    start += length;
  }
  senders.length = 0;
  lengths.length = 0;
  used = 0;
}

function endTurn(): void {
  isScheduled = false;
  sendBurst();
}

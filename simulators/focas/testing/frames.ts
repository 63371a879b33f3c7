// Requests for tests, built and read without the simulator's own code.

import { hex } from "../../../test/support/hex.ts";
import type { Offline, OfflineLine } from "../../../test/support/offline.ts";

export const OPEN_TRANSFER = hex("a0a0a0a0 0001 0101 0002 0001");
export const OPEN = hex("a0a0a0a0 0001 0101 0002 0002");
export const CLOSE = hex("a0a0a0a0 0001 0201 0000");

/** Commands from 0x8000 on go to the PMC. */
export function block(command: number, args: number[] = [], data = "", path = 1): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(28), hex(data)]);
  for (const [index, word] of [bytes.length, command < 0x8000 ? 1 : 2, path, command].entries()) {
    bytes.writeUInt16BE(word, index * 2);
  }
  for (const [index, arg] of args.entries()) bytes.writeInt32BE(arg, 8 + index * 4);
  bytes.writeUInt16BE(bytes.length - 28, 26);
  return bytes;
}

export function frame(...blocks: Buffer[]): Buffer {
  const bytes = Buffer.concat([hex("a0a0a0a0 0001 2101 0000 0000"), ...blocks]);
  bytes.writeUInt16BE(bytes.length - 10, 8);
  bytes.writeUInt16BE(blocks.length, 10);
  return bytes;
}

/** For each block of a reply, its data in hex, or its status where that is not 0. */
export function answers(reply: Buffer): (string | number)[] | "rejected" {
  if (reply[7] === 3) return "rejected";
  const found = [];
  for (let at = 12; at < reply.length; at += reply.readUInt16BE(at)) {
    const end = at + reply.readUInt16BE(at);
    found.push(reply.readInt16BE(at + 8) || reply.toString("hex", at + 16, end));
  }
  return found;
}

export function opened(cnc: Offline): OfflineLine {
  const line = cnc.open();
  line.send(OPEN);
  return line;
}

/** Sends one block at a time over a socket of its own. */
export function asker(cnc: Offline): (...request: Parameters<typeof block>) => string | number {
  const line = opened(cnc);
  return (...request) => {
    const found = answers(line.send(frame(block(...request))));
    return found === "rejected" ? found : found[0];
  };
}

/** A parameter as a write carries it, from its head and its first slots. */
export function parameter(start: string): string {
  return hex(start).toString("hex").padEnd(528, "0");
}

export const EVERY_COMMAND = [
  ...[0x18, 0x19, 0x1a, 0x1b, 0x1c, 0x1d, 0x24, 0x25, 0x34, 0x45, 0x89, 0x8a].map((c) => block(c)),
  ...[0x98, 0xa4, 0xcf, 0xe1, 0xe2, 0xe8, 0xfc, 0x120, 0x87, 0x02].map((c) => block(c)),
  block(0x06, [0, 2, 2]),
  block(0x0e, [6711, 6711]),
  block(0x15, [100, 102]),
  block(0x16, [101, 101], "ffffcfc7 000a 0002"),
  block(0x23, [-1, 10, 2, 32]),
  block(0x26, [4, 1]),
  block(0x40, [4, 1]),
  block(0x56, [1]),
  block(0x88, [3]),
  block(0x8d, [1825, 1825, -1]),
  block(0x8e, [], parameter("00000528 0002 0004 0001e240 000a 0003")),
  block(0xa0, [6711, 1]),
  block(0xa3, [0, -1]),
  block(0xa7, [500, 3]),
  block(0xa8, [503], "403e000000000000"),
  block(0xd0, [0, -1, 2]),
  block(0x8002, [100, 103, 5, 2], "fffe1dc0"),
  block(0x8001, [100, 107, 5, 1]),
];

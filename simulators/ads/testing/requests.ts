// Builds requests for tests and benchmarks, with none of the simulator's own code.

import { hex } from "../../../test/support/hex.ts";

/** A number is a u32, and a string is its text. */
type Field = number | string | Buffer;

export interface Addressing {
  port?: number;
  netId?: string;
  sourcePort?: number;
}

export function packed(...fields: Field[]): Buffer {
  return Buffer.concat(
    fields.map((field) => {
      if (typeof field !== "number") return Buffer.from(field);
      return Buffer.from([field, field >> 8, field >> 16, field >> 24]);
    }),
  );
}

const u16 = (value: number): Buffer => packed(value).subarray(0, 2);

export function ams(command: number, data: Buffer, addressing: Addressing = {}): Buffer {
  const { port = 851, netId = "7f0000010101", sourcePort = 30_000 } = addressing;
  const addresses = packed(hex(netId), u16(port), hex("0a0000050101"), u16(sourcePort));
  const packet = packed(addresses, u16(command), u16(4), data.length, 0, 7, data);
  return packed(u16(0), packet.length, packet);
}

export function addRequest(group: number, offset: number, length: number, timing = {}): Buffer {
  const { mode = 4, maxDelay = 0, cycle = 0 } = timing as Record<string, number>;
  return packed(group, offset, length, mode, maxDelay, cycle, Buffer.alloc(16));
}

export function readWriteRequest(
  group: number,
  offset: number,
  length: number,
  ...data: Field[]
): Buffer {
  return packed(group, offset, length, packed(...data).length, ...data);
}

export function datagram(service: number, tags: [id: number, value: Field][] = []): Buffer {
  const fields = tags.map(([id, value]) => packed(u16(id), u16(packed(value).length), value));
  return packed(0x71146603, 9, service, hex("0a0000050101 1027"), tags.length, ...fields);
}

const FIRST_HANDLE = 0x0180_0000;
const MARKER = [0x4020, 2048, 2];

/** One good request of each command and each sum, for the standard profile. */
export const EVERY_REQUEST = [
  ams(1, packed()),
  ams(4, packed()),
  ams(2, packed(240, 0, 16), { port: 10_000 }),
  ams(2, packed(...MARKER)),
  ams(3, packed(0x4020, 8, 4, 77)),
  ams(9, readWriteRequest(0xf003, 0, 4, "GVL.pMotor^.rSpeed\0")),
  ams(2, packed(0xf005, FIRST_HANDLE, 4)),
  ams(9, readWriteRequest(0xf003, 0, 4, "GVL.fbMotor#Accelerate")),
  ams(9, readWriteRequest(0xf005, FIRST_HANDLE + 1, 5, 0x3f80_0000)),
  ams(9, readWriteRequest(0xf009, 0, 798, "GVL.aMatrix[-1,2]")),
  ams(9, readWriteRequest(0xf011, 0, 4096, "ST_Machine")),
  ams(2, packed(0xf00f, 0, 64)),
  ams(6, addRequest(0xf005, FIRST_HANDLE, 4)),
  ams(7, packed(1)),
  ...[0xf080, 0xf083, 0xf084].map((group) =>
    ams(9, readWriteRequest(group, 2, 99, ...MARKER, 0x4021, 3, 1)),
  ),
  ams(9, readWriteRequest(0xf081, 1, 4, 0x4020, 0, 4, 5)),
  ams(9, readWriteRequest(0xf082, 1, 99, readWriteRequest(0xf004, 0, 2, "GVL.iTest"))),
  ams(9, readWriteRequest(0xf085, 1, 8, addRequest(0x4020, 0, 4))),
  ams(9, readWriteRequest(0xf086, 1, 4, 2)),
  ams(3, packed(0xf006, 0, 4, FIRST_HANDLE)),
  ams(5, packed(6, 0)),
];

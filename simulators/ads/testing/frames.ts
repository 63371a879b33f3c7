// Builds and takes apart frames for tests, with none of the simulator's own code.

import type { ProfileInput } from "../../../rack/index.ts";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";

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

export interface Sample {
  handle: number;
  /** Milliseconds after the tests' epoch. */
  at: number;
  data: string;
}

/** 2025-01-01 as a FILETIME. */
const EPOCH_TICKS = 133_801_632_000_000_000n;

/** The samples of each notification frame. */
export function framesIn(stream: Buffer): Sample[][] {
  const frames: Sample[][] = [];
  for (let start = 0; start < stream.length; start += 6 + stream.readUInt32LE(start + 2)) {
    const samples: Sample[] = [];
    let position = start + 46;
    for (let stamps = stream.readUInt32LE(start + 42); stamps > 0; stamps--) {
      const at = Number(stream.readBigUInt64LE(position) - EPOCH_TICKS) / 10_000;
      let count = stream.readUInt32LE(position + 8);
      for (position += 12; count > 0; count--) {
        const end = position + 8 + stream.readUInt32LE(position + 4);
        const data = stream.toString("hex", position + 8, end);
        samples.push({ handle: stream.readUInt32LE(position), at, data });
        position = end;
      }
    }
    frames.push(samples);
  }
  return frames;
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

/** A device, and a client whose calls give the data in hex, or the error as a number. */
export async function adsDevice(profile: ProfileInput = "ads", addressing: Addressing = {}) {
  const plc = await offline(
    typeof profile === "string" ? profile : { simulator: "ads", ...profile },
  );
  const line = plc.open();
  function ask(command: number, data: Buffer, skip = 0, own = addressing): string | number {
    const reply = line.send(ams(command, data, own));
    return reply.readUInt32LE(30) || reply.readUInt32LE(38) || reply.toString("hex", 42 + skip);
  }
  const readWrite = (...request: Parameters<typeof readWriteRequest>) =>
    ask(9, readWriteRequest(...request), 4);
  const numbersIn = (data: string | number): number[] => [
    ...new Uint32Array(Uint8Array.from(hex(data as string)).buffer),
  ];
  const addressOf = (name: string) =>
    numbersIn(readWrite(0xf007, 0, 12, name)) as [number, number, number];
  return {
    plc,
    line,
    ask,
    readWrite,
    addressOf,
    read: (group: number, offset: number, length: number) =>
      ask(2, packed(group, offset, length), 4),
    write: (group: number, offset: number, data: string) =>
      ask(3, packed(group, offset, hex(data).length, hex(data))),
    value: (name: string) => readWrite(0xf004, 0, 0xffff_ffff, name),
    handleOf: (name: string) => numbersIn(readWrite(0xf003, 0, 4, name))[0],
    subscribe: (place: string | [number, number, number], timing = {}) =>
      numbersIn(
        ask(6, addRequest(...(typeof place === "string" ? addressOf(place) : place), timing)),
      )[0],
    /** The notification frames that have come by then. */
    async advance(ms: number): Promise<Sample[][]> {
      await plc.setClock({ advance: ms });
      return framesIn(line.send());
    },
  };
}

export function digits(spaced: string): string {
  return hex(spaced).toString("hex");
}

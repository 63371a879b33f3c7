// A client for tests, which takes replies apart with none of the simulator's own code.

import type { ProfileInput } from "../../../rack/index.ts";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";
import { type Addressing, addRequest, ams, packed, readWriteRequest } from "./requests.ts";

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

// Builds frames for tests, with none of the simulator's own code.

import type { ProfileInput } from "../../../rack/index.ts";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";

export function mbap(pdu: string, unit = 1, transaction = 1): Buffer {
  const body = hex(pdu);
  const length = body.length + 1;
  return Buffer.from([
    transaction >> 8,
    transaction & 0xff,
    0,
    0,
    length >> 8,
    length & 0xff,
    unit,
    ...body,
  ]);
}

export function withCrc(message: Buffer): Buffer {
  let crc = 0xffff;
  for (const byte of message) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xa001 : crc >> 1;
  }
  return Buffer.from([...message, crc & 0xff, crc >> 8]);
}

export function rtu(pdu: string, unit = 1): Buffer {
  return withCrc(Buffer.from([unit, ...hex(pdu)]));
}

export function ascii(pdu: string, unit = 1): Buffer {
  const message = [unit, ...hex(pdu)];
  const check = (256 - (message.reduce((sum, byte) => sum + byte) % 256)) % 256;
  return Buffer.from(
    `:${Buffer.from([...message, check])
      .toString("hex")
      .toUpperCase()}\r\n`,
  );
}

/** One good request of each function, for the standard profile. */
export const EVERY_FUNCTION = [
  "01 03f2 000a",
  "02 000f 0001",
  "03 01f4 007d",
  "04 0000 0001",
  "05 044c ff00",
  "06 0834 1234",
  "07",
  "08 0000 a537",
  "08 000b 0000",
  "0b",
  "0c",
  "0f 0460 000a 02 cd01",
  "10 0898 0002 04 000a0102",
  "11",
  "14 0e 06 0001 0001 0002 06 0001 0009 0002",
  "15 0d 06 0001 0007 0003 06af04be100d",
  "16 0834 00f2 0025",
  "17 0000 0006 0898 0003 06 00ff00ff00ff",
  "18 0898",
  "2b 0e 01 00",
];

/** A device, and a function that sends one PDU and gives the reply's in spaced hex. */
export async function modbusDevice(profile: ProfileInput) {
  const plc = await offline(
    typeof profile === "string" ? profile : { simulator: "modbus", ...profile },
  );
  const line = plc.open();
  const ask = (pdu: string, unit = 1): string => spaced(line.send(mbap(pdu, unit)).subarray(7));
  return { plc, line, ask };
}

export function spaced(bytes: Buffer | string): string {
  return (typeof bytes === "string" ? hex(bytes) : bytes)
    .toString("hex")
    .replace(/(..)(?=.)/g, "$1 ");
}

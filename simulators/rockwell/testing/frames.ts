// Builds packets for tests, with none of the simulator's own code. All are in hex.

import type { ProfileInput } from "../../../rack/index.ts";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";

/** Little-endian. */
export function le(value: number, bytes = 2): string {
  return Buffer.from(Array.from({ length: bytes }, (_, at) => value >>> (8 * at))).toString("hex");
}

export const text = (characters: string): string => Buffer.from(characters).toString("hex");
export const packed = (digits: string): string => hex(digits).toString("hex");
const sizeOf = (digits: string): number => hex(digits).length;

/** A device's first session has handle 1, and its first connection this id. */
const FIRST_CONNECTION = "01000100";

export function packet(command: number, body = "", session = 1): Buffer {
  return hex(
    `${le(command)} ${le(sizeOf(body))} ${le(session, 4)} 00000000 ${text("context!")} 00000000 ${body}`,
  );
}

export const REGISTER = packet(0x65, "0100 0000", 0);
export const LIST_IDENTITY = packet(0x63, "", 0);

export function unconnected(message: string, session = 1): Buffer {
  return packet(
    0x6f,
    `00000000 0a00 0200 0000 0000 b200 ${le(sizeOf(message))} ${message}`,
    session,
  );
}

export function connected(message: string, sequence = 1, id = FIRST_CONNECTION): Buffer {
  return packet(
    0x70,
    `00000000 0000 0200 a100 0400 ${id} b100 ${le(sizeOf(message) + 2)} ${le(sequence)} ${message}`,
  );
}

export function request(service: string, path: string, data = ""): string {
  return `${service} ${le(sizeOf(path) / 2, 1)} ${path} ${data}`;
}

/** The path of `Motor.History[1]` or `Cube[1,2,3]`. */
export function tag(address: string): string {
  const segment = (word: string): string =>
    /^\d+$/.test(word)
      ? `2900 ${le(+word)}`
      : `91 ${le(word.length, 1)} ${text(word)} ${word.length % 2 ? "00" : ""}`;
  return address
    .split(/[.[\],]+/)
    .filter(Boolean)
    .map(segment)
    .join(" ");
}

export const read = (address: string, count = 1): string => request("4c", tag(address), le(count));

export function multiple(...parts: string[]): string {
  const offsets = parts.map((_, index) =>
    le(2 + 2 * parts.length + sizeOf(parts.slice(0, index).join(""))),
  );
  return request("0a", "2002 2401", `${le(parts.length)} ${offsets.join("")} ${parts.join(" ")}`);
}

export function routed(message: string, route = "0100"): string {
  const pad = sizeOf(message) % 2 ? "00" : "";
  return request(
    "52",
    "2006 2401",
    `0a05 ${le(sizeOf(message))} ${message} ${pad} ${le(sizeOf(route) / 2)} ${route}`,
  );
}

export const triad = (serial = 1): string => `${le(serial)} 3713 2a000000`;

/** Large where the size needs it. Its idle timeout is four times `rpiMs`. */
export function forwardOpen({
  size = 500,
  serial = 1,
  route = "0100",
  rpiMs = 60_000,
} = {}): string {
  const isLarge = size > 511;
  const direction = le(rpiMs * 1000, 4) + (isLarge ? `${le(size)} 0042` : le(0x4200 | size));
  const path = `${le(2 + sizeOf(route) / 2, 1)} ${route} 2002 2401`;
  return request(
    isLarge ? "5b" : "54",
    "2006 2401",
    `0a05 00000000 44332211 ${triad(serial)} 00000000 ${direction} ${direction} a3 ${path}`,
  );
}

export const forwardClose = (serial = 1): string =>
  request("4e", "2006 2401", `0a05 ${triad(serial)} 0300 0100 2002 2401`);

export const REQUESTER = "07 3713 2a000000";

/** `command` is CMD, then FNC and its parameters. */
export function pccc(command: string): string {
  return request(
    "4b",
    "2067 2401",
    `${REQUESTER} ${command.slice(0, 2)} 00 3412 ${command.slice(2)}`,
  );
}

const SESSION = [
  LIST_IDENTITY,
  packet(0x04, "", 0),
  packet(0x64, "", 0),
  REGISTER,
  unconnected(forwardOpen()),
  unconnected(routed(request("01", "2001 2401"))),
  unconnected(request("0e", "2001 2401 3007")),
];

/** One good request of each kind, for the standard profiles. */
export const EVERY_CIP_SERVICE = [
  ...SESSION,
  unconnected(forwardOpen({ size: 4002, serial: 2 })),
  unconnected(routed(read("diTest"))),
  ...[
    read("Motor1"),
    read("adiCube[1,2,3]"),
    request("4c", "206b 2500 0700", "0100"),
    request("52", tag("adiHuge"), "d007 401e0000"),
    request("4d", tag("Program:MainProgram.Step"), "c400 0100 09000000"),
    request("4d", tag("Motor1.Faulted"), "c100 0100 ff"),
    request("53", tag("adiWriteTarget"), "c400 0a00 04000000 01000000"),
    request("4e", tag("Flags[0]"), "0400 02000000 ffffffff"),
    multiple(
      read("iTest"),
      read("sIdentity"),
      request("4d", tag("StepIndex"), "c400 0100 05000000"),
    ),
    request("55", `${tag("Program:MainProgram")} 206b 2400`, "0300 0100 0200 0800"),
    request("03", "206c 2500 ce0f", "0400 0400 0500 0200 0100"),
    request("4c", "206c 2500 ce0f", "00000000 ff00"),
    request("01", "2064 2401"),
    request("03", "208b 2401", "0100 0b00"),
    request("04", "208b 2401", "0100 0600 0060d71d14000000"),
    request(
      "10",
      "208b 2401 3005",
      [2024, 2, 29, 12, 34, 56, 0].map((field) => le(field, 4)).join(""),
    ),
  ].map((message, index) => connected(message, index + 1)),
  unconnected(forwardClose()),
];

export const EVERY_PCCC_COMMAND = [
  ...SESSION,
  connected(pccc("0f a2 04 07 89 00 00")),
  ...[
    "06 00 abcd",
    "06 03",
    "0f a1 04 00 01 23",
    "0f a1 04 08 8a 00",
    "0f a9 02 07 89 64 0100",
    "0f aa 02 0a 89 ff2c01 00 0100",
    "0f ab 02 03 85 01 00 0100 0100",
    "0f 01 0000 0200 06 08 00 04",
    "0f 00 0000 0200 06 08 64 2040 0000",
    "0f 26 06 07 64 feff 0200",
    "0f 68 0000 0300 06 07 0a 0300",
    "0f 67 0000 0300 06 07 c8 970942 010002000300",
  ].map((command) => unconnected(pccc(command))),
  unconnected(forwardClose()),
];

/** A device with a session, and a function that sends one unconnected message and gives the reply's. */
export async function rockwellDevice(profile: ProfileInput) {
  const plc = await offline(profile);
  const line = plc.open();
  line.send(REGISTER);
  const ask = (message: string): string => line.send(unconnected(message)).toString("hex", 40);
  const askConnected = (message: string): string =>
    line.send(connected(message)).toString("hex", 46);
  return { plc, line, ask, askConnected };
}

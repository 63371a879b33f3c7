// Builds frames for tests, with none of the simulator's own code.

import type { ProfileInput } from "../../../rack/index.ts";
import { hex } from "../../../test/support/hex.ts";
import { type Offline, offline } from "../../../test/support/offline.ts";

export const word = (value: number): string => value.toString(16).padStart(4, "0");
export const ascii = (text: string): string => Buffer.from(text).toString("hex");
export const packed = (digits: string): string => hex(digits).toString("hex");
const sizeOf = (digits: string): string => word(hex(digits).length);

export function tpkt(unit: string): Buffer {
  return hex(`0300 ${word(hex(unit).length + 4)} ${unit}`);
}

export function connectRequest(called = "0101", tpduSize = "0a"): Buffer {
  const body = `e0 0000 0001 00 c001${tpduSize} c1020100 c2${sizeOf(called).slice(2)}${called}`;
  return tpkt(sizeOf(body).slice(2) + body);
}

function pdu(type: string, parameters: string, data: string): Buffer {
  const header = `32 ${type} 0000 0001 ${sizeOf(parameters)} ${sizeOf(data)}`;
  return tpkt(`02f080 ${header} ${parameters} ${data}`);
}

export function job(parameters: string, data = ""): Buffer {
  return pdu("01", parameters, data);
}

export function setup(pduBytes = 960, jobs = 8): Buffer {
  return job(`f000 ${word(jobs)} ${word(jobs)} ${word(pduBytes)}`);
}

/** `name` is the group's digit, then the subfunction's two. */
export function call(name: string, payload = "", sequence = "00"): Buffer {
  const data = payload ? `ff09 ${sizeOf(payload)} ${payload}` : "0a00 0000";
  return pdu("07", `000112 04 11 4${name} ${sequence}`, data);
}

/** `address` is in bits, or for a timer or a counter its number. */
export function item(type: string, count: number, area: string, db: number, address: number) {
  return `120a10 ${type} ${word(count)} ${word(db)} ${area} ${address.toString(16).padStart(6, "0")}`;
}

export function dbBytes(db: number, start: number, count: number): string {
  return item("02", count, "84", db, start * 8);
}

export function read(...items: string[]): Buffer {
  return job(`04 ${word(items.length).slice(2)} ${items.join("")}`);
}

export function write(items: string[], values: string): Buffer {
  return job(`05 ${word(items.length).slice(2)} ${items.join("")}`, values);
}

export const STOP = job(`29 0000000000 09 ${ascii("P_PROGRAM")}`);
export const START = job(`28 000000000000fd 0000 09 ${ascii("P_PROGRAM")}`);
/** "secret", as Snap7 obfuscates it. */
export const SECRET = "2630101720365543";

/** One good request of each service, for the standard profile, by its name in the journal. */
export const EVERY_SERVICE: [name: string, frame: Buffer][] = [
  ["connect", connectRequest()],
  ["setup-communication", setup(960, 255)],
  ["read-var", read(dbBytes(1, 12, 3), item("01", 1, "83", 0, 0), dbBytes(9, 0, 1))],
  ["read-var", read(item("1d", 2, "1d", 0, 1), item("08", 1, "84", 1, 404 * 8))],
  ["read-var", read("120c b002 02 0001 000c 04 0002 0000")],
  [
    "write-var",
    write([item("01", 1, "83", 0, 8), dbBytes(1, 900, 2)], "000300010100 000400100102"),
  ],
  ...["0000", "0011", "001c", "0424", "0074", "00a0", "0f11"].map((id): [string, Buffer] => [
    "read-szl",
    call("401", `${id} 0000`),
  ]),
  ["read-szl", call("401", "0131 0001")],
  ["read-szl", call("401", "0132 0004")],
  ["read-clock", call("701")],
  ["set-clock", call("702", "0019 2402291234567895")],
  ["count-blocks", call("301")],
  ["list-blocks", call("302", "3041")],
  ["block-info", call("303", ascii("0A00001A"))],
  ["enter-password", call("501", SECRET)],
  ["clear-password", call("502")],
  ["cyclic-read", call("201", `0001 00 01 ${dbBytes(1, 10, 2)}`)],
  ["cyclic-on-change", call("205", "0001 00 01 1207 b001 02 0001 000a")],
  ["cyclic-modify", call("207", "0001 00 02 120c b002 02 0001 000a 02 0001 000c", "02")],
  ["cyclic-unsubscribe", call("204", "05 01")],
  ["start-upload", job(`1d00 0000 00000000 09 ${ascii("_0A00001A")}`)],
  ["plc-stop", STOP],
  ["plc-control", START],
  ["subscribe-messages", call("402", `01 00 ${ascii("simrack ")}`)],
];

export interface Reply {
  /** From the header, or from a user-data reply's parameters. */
  error: string;
  parameters: string;
  data: string;
}

export function parseReply(frame: Buffer): Reply {
  const isUserData = frame[8] === 7;
  const start = isUserData ? 17 : 19;
  const end = start + frame.readUInt16BE(13);
  return {
    error: isUserData ? frame.toString("hex", 27, 29) : frame.toString("hex", 17, 19),
    parameters: frame.toString("hex", start, end),
    data: frame.toString("hex", end),
  };
}

export function splitFrames(stream: Buffer): Buffer[] {
  if (stream.length === 0) return [];
  const size = stream.readUInt16BE(2);
  return [stream.subarray(0, size), ...splitFrames(stream.subarray(size))];
}

/** A connection that has finished its handshake. */
export function connected(plc: Offline, handshake = [connectRequest(), setup()]) {
  const line = plc.open();
  for (const frame of handshake) line.send(frame);
  return { line, ask: (frame: Buffer): Reply => parseReply(line.send(frame)) };
}

export async function s7Device(profile: ProfileInput, handshake?: Buffer[]) {
  const plc = await offline(
    typeof profile === "string" ? profile : { simulator: "s7", ...profile },
  );
  return { plc, ...connected(plc, handshake) };
}

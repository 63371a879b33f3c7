// The COTP connect request, and which of them a CPU confirms.

import { type ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { DeviceSettings } from "../settings.ts";
import { CONNECT_CONFIRM, DISCONNECT_REQUEST, TPKT_BYTES, TPKT_VERSION } from "./frames.ts";

const TPDU_SIZE = 0xc0;
const CALLING_TSAP = 0xc1;
const CALLED_TSAP = 0xc2;
/** As powers of two. */
const [LEAST_TPDU, MOST_TPDU] = [7, 10];
/** The first byte of a called TSAP: PG, OP or basic. */
const CONNECTION_TYPES = [1, 2, 3];
const OWN_REFERENCE = 3;

export interface ConnectRequest {
  reference: number;
  /** As a power of two. */
  tpduSize: number;
  calling: Buffer;
  called: Buffer;
}

/** `frame` is at the start of a whole frame. */
export function parseConnect(frame: ByteReader): ConnectRequest {
  frame.skip(TPKT_BYTES);
  if (frame.u8() !== frame.remaining) throw new MalformedFrame("the unit's length is wrong");
  frame.skip(3);
  const reference = frame.u16be();
  frame.skip(1);
  const parameters = new Map<number, Buffer>();
  while (frame.remaining > 0) parameters.set(frame.u8(), frame.bytes(frame.u8()));
  const asked = parameters.get(TPDU_SIZE)?.[0] ?? MOST_TPDU;
  const [calling, called] = [parameters.get(CALLING_TSAP), parameters.get(CALLED_TSAP)];
  if (asked < LEAST_TPDU || !calling || !called || calling.length > 32) {
    throw new MalformedFrame("a parameter is missing or out of range");
  }
  return { reference, tpduSize: Math.min(asked, MOST_TPDU), calling, called };
}

export function answersTo({ rack, slots, tsaps }: DeviceSettings, called: Buffer): boolean {
  const [type = 0, place] = called;
  const isOwnSlot = slots.some((slot) => place === ((rack << 5) | slot));
  if (called.length === 2 && CONNECTION_TYPES.includes(type) && isOwnSlot) return true;
  return tsaps.some((tsap) => tsapBytes(tsap).equals(called));
}

export function appendConfirm(request: ConnectRequest, out: ByteWriter): void {
  const { tpduSize, calling, called } = request;
  const parameters = [
    ...[TPDU_SIZE, 1, tpduSize],
    ...[CALLING_TSAP, calling.length, ...calling],
    ...[CALLED_TSAP, called.length, ...called],
  ];
  appendUnit(CONNECT_CONFIRM, request, [0, ...parameters], out);
}

export function appendRefusal(request: ConnectRequest, reason: number, out: ByteWriter): void {
  appendUnit(DISCONNECT_REQUEST, request, [reason], out);
}

/** As Siemens's tools show it: 01.02, or the text. */
export function formatTsap(tsap: Buffer): string {
  if (tsap.length !== 2) return tsap.toString("latin1");
  return tsap.toString("hex").toUpperCase().replace(/^../, "$&.");
}

function tsapBytes(tsap: number | string): Buffer {
  if (typeof tsap === "number") return Buffer.of(tsap >>> 8, tsap);
  const isHex = /^[\da-f]{2}\.[\da-f]{2}$/i.test(tsap);
  return isHex ? Buffer.from(tsap.replace(".", ""), "hex") : Buffer.from(tsap, "latin1");
}

function appendUnit(kind: number, to: ConnectRequest, rest: number[], out: ByteWriter): void {
  const length = 5 + rest.length;
  out.u16be(TPKT_VERSION << 8).u16be(TPKT_BYTES + 1 + length);
  out.u8(length).u8(kind).u16be(to.reference).u16be(OWN_REFERENCE).append(Buffer.from(rest));
}

// ISO-on-TCP: a TPKT header, then one COTP unit. Data units carry the S7 PDUs.

import type { ByteWriter } from "../../../core/bytes/writer.ts";

export const TPKT_VERSION = 3;
export const TPKT_BYTES = 4;
/** Its length, its kind and its number. */
export const DATA_UNIT_BYTES = 3;
export const PDU_AT = TPKT_BYTES + DATA_UNIT_BYTES;
/** Where a frame says which kind of unit it holds, in the high four bits. */
export const KIND_AT = 5;

export const CONNECT_REQUEST = 0xe0;
export const CONNECT_CONFIRM = 0xd0;
export const DISCONNECT_REQUEST = 0x80;
export const DATA = 0xf0;
export const LAST_FRAGMENT = 0x80;

export function kindOf(frame: Buffer, start = 0): number {
  return (frame[start + KIND_AT] ?? 0) & 0xf0;
}

export function isLastFragment(frame: Buffer): boolean {
  return ((frame[PDU_AT - 1] ?? 0) & LAST_FRAGMENT) !== 0;
}

/** Fills in the PDU_AT bytes at `start`, for a frame that ends where `out` does. */
export function sealData(out: ByteWriter, start: number, isLast: boolean): void {
  const { view } = out;
  view.setUint32(start, (TPKT_VERSION << 24) | (out.length - start));
  view.setUint16(start + TPKT_BYTES, ((DATA_UNIT_BYTES - 1) << 8) | DATA);
  view.setUint8(start + PDU_AT - 1, isLast ? LAST_FRAGMENT : 0);
}

export function appendFragments(pdu: Buffer, tpduBytes: number, out: ByteWriter): void {
  const most = tpduBytes - DATA_UNIT_BYTES;
  for (let done = 0; done < pdu.length; done += most) {
    const start = out.reserve(PDU_AT);
    sealData(out.append(pdu.subarray(done, done + most)), start, done + most >= pdu.length);
  }
}

/** The PDU in frames that `appendFragments` made. */
export function joinFragments(frames: Buffer): Buffer {
  const pieces: Buffer[] = [];
  for (let start = 0; start + PDU_AT <= frames.length; ) {
    const end = start + Math.max(PDU_AT, frames.readUInt16BE(start + 2));
    pieces.push(frames.subarray(start + PDU_AT, end));
    start = end;
  }
  return Buffer.concat(pieces);
}

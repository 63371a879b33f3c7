// The S7 PDU: a header, then parameters, then data.

import { ByteReader, MalformedFrame } from "../../core/bytes/reader.ts";
import type { ByteWriter } from "../../core/bytes/writer.ts";
import * as codes from "./codes.ts";

export const REFERENCE_AT = 4;
const LENGTHS_AT = 6;
/** In the low four bits of this byte of a user-data PDU. */
const GROUP_AT = codes.HEADER_BYTES + 5;
const NOTHING = Buffer.alloc(0);

/** One of these can serve every request. */
export class Pdu {
  type = 0;
  reference = 0;
  size = 0;
  /** In an acknowledgement's header. */
  error = codes.OK;
  readonly parameters = new ByteReader(NOTHING);
  readonly data = new ByteReader(NOTHING);

  parse(pdu: ByteReader): this {
    const { block } = pdu;
    const { view } = block;
    this.size = pdu.remaining;
    const start = pdu.skip(codes.HEADER_BYTES);
    this.type = view.getUint8(start + 1);
    this.reference = view.getUint16(start + REFERENCE_AT);
    this.error = this.type === codes.ACK || this.type === codes.ACK_DATA ? pdu.u16be() : codes.OK;
    const dataAt = pdu.position + view.getUint16(start + LENGTHS_AT);
    const end = dataAt + view.getUint16(start + LENGTHS_AT + 2);
    if (view.getUint8(start) !== codes.PROTOCOL_ID || end !== pdu.end) {
      throw new MalformedFrame("this is not an S7 PDU");
    }
    this.parameters.aim(block, pdu.position, dataAt);
    this.data.aim(block, dataAt, end);
    return this;
  }
}

/** Fills in the HEADER_BYTES at `start`. */
export function sealHeader(
  { view }: ByteWriter,
  start: number,
  type: number,
  reference: number,
  parameterBytes: number,
  dataBytes: number,
): void {
  view.setUint32(start, (codes.PROTOCOL_ID << 24) | (type << 16));
  view.setUint16(start + REFERENCE_AT, reference);
  view.setUint32(start + LENGTHS_AT, (parameterBytes << 16) | dataBytes);
}

/** Overwrites a password. A fragment may hold any part of one, so none of it is kept. */
export function maskPdu(bytes: Buffer, start: number, end: number): void {
  const size = end - start;
  const isWhole =
    size >= codes.HEADER_BYTES &&
    bytes[start] === codes.PROTOCOL_ID &&
    size === codes.HEADER_BYTES + lengthAt(bytes, start, 0) + lengthAt(bytes, start, 2);
  if (!isWhole) bytes.fill(0, start, end);
  else if (
    bytes[start + 1] === codes.USER_DATA &&
    ((bytes[start + GROUP_AT] ?? 0) & 0x0f) === codes.ENTER_PASSWORD >>> 8
  ) {
    const valueAt = start + codes.HEADER_BYTES + lengthAt(bytes, start, 0) + 4;
    bytes.fill(0, valueAt, end);
  }
}

function lengthAt(bytes: Buffer, start: number, offset: number): number {
  const at = start + LENGTHS_AT + offset;
  return ((bytes[at] as number) << 8) | (bytes[at + 1] as number);
}

// What every user-data PDU has around its payload.

import { type ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import { type Pdu, sealHeader } from "../pdu.ts";

const PARAMETER_HEAD = 0x00_01_12;
const PARAMETER_BYTES = 12;
/** A reply's bytes before its payload. */
export const ENVELOPE_BYTES = codes.HEADER_BYTES + PARAMETER_BYTES + 4;

export const PUSH = 0x0;
export const REPLY = 0x8;

export interface Call {
  functionId: number;
  sequence: number;
  /** Only in a reply. */
  error: number;
  payload: ByteReader;
}

export interface Envelope {
  direction: typeof PUSH | typeof REPLY;
  reference: number;
  functionId: number;
  sequence: number;
  /** The same in all the parts of a long reply. */
  unitReference?: number;
  hasMore?: boolean;
  error?: number;
}

/** What a handler returns: an error code, or a payload, or that with a cyclic job's id. */
export type Result = codes.Outcome | Buffer | { sequence: number; payload: Buffer };

export const EMPTY = Buffer.alloc(0);

export function parseCall({ parameters, data }: Pdu): Call {
  if (parameters.u32be() >>> 8 !== PARAMETER_HEAD) throw new MalformedFrame("not a call");
  const functionId = (parameters.u32be() >>> 8) & 0xfff;
  const sequence = parameters.block.view.getUint8(parameters.position - 1);
  const error = parameters.remaining >= 4 ? parameters.u32be() & 0xffff : codes.OK;
  // Clients differ in the data's code and transport, and PLC4X misstates its length.
  data.skip(4);
  return { functionId, sequence, error, payload: data };
}

export function appendUserData(envelope: Envelope, payload: Buffer, out: ByteWriter): void {
  const { direction, reference, functionId, sequence, unitReference = 0, error = 0 } = envelope;
  const start = out.reserve(codes.HEADER_BYTES);
  sealHeader(out, start, codes.USER_DATA, reference, PARAMETER_BYTES, 4 + payload.length);
  out.u32be((PARAMETER_HEAD << 8) | (PARAMETER_BYTES - 4)).u8(0x12);
  out.u16be((direction << 12) | functionId).u8(sequence);
  out.u8(unitReference).u8(Number(envelope.hasMore ?? false));
  out.u16be(error);
  // A CPU marks no payload with 0A, even where all is well.
  if (payload.length === 0) out.u8(codes.OBJECT_MISSING).u8(0);
  else out.u8(codes.SUCCESS).u8(codes.AS_OCTETS);
  out.u16be(payload.length).append(payload);
}

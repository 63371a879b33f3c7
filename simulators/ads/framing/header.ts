// Where the fields are in an AMS/TCP frame: six bytes of prefix, then the AMS header.

import type { ByteWriter } from "../../../core/bytes/writer.ts";

export const PREFIX_BYTES = 6;
export const HEADER_BYTES = 38;
/** A NetId and a port. */
export const ADDRESS_BYTES = 8;

export const LENGTH_AT = 2;
export const TARGET_AT = 6;
export const TARGET_PORT_AT = 12;
export const SOURCE_AT = 14;
export const SOURCE_PORT_AT = 20;
export const COMMAND_AT = 22;
export const FLAGS_AT = 24;
export const DATA_LENGTH_AT = 26;
export const ERROR_AT = 30;
export const INVOKE_ID_AT = 34;

export const REQUEST_FLAGS = 4;
export const REPLY_FLAG = 1;

/**
 * Fills the header at `start` for the data that follows it in `out`. `addresses` holds a request's
 * target and source from `at` on, and they change places.
 */
export function fillHeader(
  { view, length }: ByteWriter,
  start: number,
  addresses: DataView,
  at: number,
  command: number,
  flags: number,
  error: number,
  invokeId: number,
): void {
  view.setUint16(start, 0);
  view.setUint32(start + LENGTH_AT, length - start - PREFIX_BYTES, true);
  for (let half = 0; half < ADDRESS_BYTES; half += 4) {
    view.setInt32(
      start + TARGET_AT + half,
      addresses.getInt32(at + ADDRESS_BYTES + half, true),
      true,
    );
    view.setInt32(start + SOURCE_AT + half, addresses.getInt32(at + half, true), true);
  }
  view.setUint16(start + COMMAND_AT, command, true);
  view.setUint16(start + FLAGS_AT, flags, true);
  view.setUint32(start + DATA_LENGTH_AT, length - start - HEADER_BYTES, true);
  view.setUint32(start + ERROR_AT, error, true);
  view.setInt32(start + INVOKE_ID_AT, invokeId, true);
}

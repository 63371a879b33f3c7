// The layout of an encapsulation packet, and of the two items that carry a CIP message.

import type { ByteReader } from "../../../core/bytes/reader.ts";

export const LENGTH_AT = 2;
export const SESSION_AT = 4;
export const STATUS_AT = 8;
export const CONTEXT_AT = 12;
export const OPTIONS_AT = 20;
export const HEADER_BYTES = 24;

/** Where the CIP message starts in a reply. Clients rely on these. */
export const UNCONNECTED_MESSAGE_AT = 40;
export const CONNECTED_MESSAGE_AT = 46;
export const SEQUENCE_BYTES = 2;

// An item's type and length, as one little-endian number.
export const NULL_ADDRESS = 0x0000_0000;
export const CONNECTED_ADDRESS = 0x0004_00a1;
export const CONNECTED_DATA = 0x00b1;
export const UNCONNECTED_DATA = 0x00b2;

/** Where a connected packet has its connection's id, from the end of the header. */
export const CONNECTION_ID_AT = 12;

/** Narrows a packet's body to its data item, and says whether the items were sound. */
export function openDataItem(body: ByteReader, isConnected: boolean): boolean {
  const { block, position, end } = body;
  const { view } = block;
  const start = position + (isConnected ? 20 : 16);
  if (start > end || view.getUint16(position + 6, true) < 2) return false;
  const length = view.getUint16(start - 2, true);
  body.aim(block, start, start + length);
  return (
    view.getUint32(position + 8, true) === (isConnected ? CONNECTED_ADDRESS : NULL_ADDRESS) &&
    view.getUint16(start - 4, true) === (isConnected ? CONNECTED_DATA : UNCONNECTED_DATA) &&
    length >= (isConnected ? SEQUENCE_BYTES : 0) &&
    start + length <= end
  );
}

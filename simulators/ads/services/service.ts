import type { Area } from "../../../core/tags/area.ts";
import { INVALID_OFFSET, type Result } from "../codes.ts";
import type { Region } from "../symbols/variable.ts";

/** What answers on one AMS port: a PLC runtime, or the system service. */
export interface Service {
  readonly port: number;
  readonly deviceInfo: Buffer;
  /** Starts with the ADS state and the device state. It is memory, so that it can be watched. */
  readonly status: Area;
  /** The memory behind an index group and offset. By handle, `length` is only a ceiling. */
  locate(group: number, offset: number, length: number): Region | Result;
}

export const STATE_BYTES = 4;

/** Up to `length` bytes, from `offset` within the `size` bytes of status that start at `first`. */
export function statusPart(
  { status }: Service,
  first: number,
  size: number,
  offset: number,
  length: number,
): Region | Result {
  if (offset >= size) return INVALID_OFFSET;
  const end = first + Math.min(offset + length, size);
  return { space: status, start: (first + offset) * 8, end: end * 8 };
}

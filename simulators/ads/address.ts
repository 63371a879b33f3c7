// Addresses as a profile spells them: NetIds, runtimes and located variables.

import { InputError, quote } from "../../core/input/input-error.ts";
import { INPUT_AREA, MEMORY_AREA, OUTPUT_AREA, RETAIN_AREA } from "./codes.ts";

export const NET_ID_BYTES = 6;
export const LOCATED_AREAS = { M: MEMORY_AREA, I: INPUT_AREA, Q: OUTPUT_AREA };

const LOCATION = /^%([MIQ])(?:\*|B(\d{1,9})|X(\d{1,9})\.([0-7]))$/;

export interface Location {
  group: number;
  /** In bits. Absent where the runtime chooses. */
  start?: number;
  isBit?: boolean;
}

export function parseNetId(text: string): Buffer {
  return Buffer.from(text.split(".").map(Number));
}

export function formatNetId(bytes: Buffer): string {
  return bytes.subarray(0, NET_ID_BYTES).join(".");
}

/** `852:MAIN.x` is in the runtime on port 852, and `MAIN.x` in the first. */
export function splitPort(address: string): [port: number | undefined, rest: string] {
  const [, port, rest = ""] = /^\s*(?:(\d{1,5})\s*:)?(.*)$/s.exec(address) ?? [];
  return [port === undefined ? undefined : Number(port), rest.trim()];
}

/** Word and double-word forms are refused: whether %MW2 starts at byte 2 or 4 is disputed. */
export function parseLocation(text: string): Location {
  const packed = text.replace(/\s/g, "").toUpperCase();
  if (packed === "RETAIN") return { group: RETAIN_AREA };
  const [, area, byte, byteOfBit, bit] = LOCATION.exec(packed) ?? [];
  if (area === undefined) {
    throw new InputError(
      `${quote(text)} is not a location; write %MB100 for any type at byte 100, %IX0.1, %Q* or retain`,
    );
  }
  const group = LOCATED_AREAS[area as keyof typeof LOCATED_AREAS];
  if (bit !== undefined) return { group, start: Number(byteOfBit) * 8 + Number(bit), isBit: true };
  return { group, start: byte === undefined ? undefined : Number(byte) * 8 };
}

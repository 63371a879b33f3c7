import type { Range } from "../tags/range-index.ts";
import { InputError, quote } from "./input-error.ts";

/** Takes `5`, `100-199` or `100..199`, which include both ends. */
export function parseRange(input: number | string, most: number): Range {
  const [, first, last = first] = /^(\d+)(?:\s*(?:-|\.\.)\s*(\d+))?$/.exec(String(input)) ?? [];
  if (Number(first) <= Number(last) && Number(last) <= most) {
    return { start: Number(first), end: Number(last) + 1 };
  }
  throw new InputError(`${quote(input)} is not a range within 0-${most}`);
}

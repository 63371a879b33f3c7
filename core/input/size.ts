import { InputError } from "./input-error.ts";

export const MAX_DEPTH = 80;
export const MAX_VALUES = 5_000_000;

/** Makes parsed data safe to walk. With YAML's aliases, a short file can stand for an endless one. */
export function checkSize(data: unknown): void {
  let left = MAX_VALUES;
  function visit(value: unknown, depth: number): void {
    if (--left < 0) throw new InputError(`holds more than ${MAX_VALUES} values`);
    if (typeof value !== "object" || value === null) return;
    if (depth > MAX_DEPTH) throw new InputError(`nests more than ${MAX_DEPTH} deep`);
    if (Object.hasOwn(value, "__proto__")) throw new InputError("__proto__ cannot be a key");
    for (const child of Object.values(value)) visit(child, depth + 1);
  }
  visit(data, 0);
}

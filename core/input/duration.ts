import * as z from "zod";
import { InputError, quote } from "./input-error.ts";
import { parsedBy } from "./validate.ts";

const UNIT_MS: Record<string, number> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};
const DURATION = /^(\d+(?:\.\d+)?|\.\d+)\s*(ms|s|min|m|h|d)?$/;

/** Node fires a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Milliseconds from a number of them, or from text such as `250ms`, `1.5s`, `2m`, `1h` or `1d`. */
export function parseDuration(input: number | string): number {
  if (typeof input === "number" && input >= 0) return input;
  const [, amount, unit = "ms"] = DURATION.exec(String(input).trim().toLowerCase()) ?? [];
  if (amount === undefined) {
    throw new InputError(`${quote(input)} is not a duration; write 250ms, 1.5s, 2m, 1h or 1d`);
  }
  return roundToMicroseconds(Number(amount) * (UNIT_MS[unit] as number));
}

/** Removes binary noise, so that 1.1 s is exactly 1100 ms. */
export function roundToMicroseconds(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

export const duration = z.union([z.number(), z.string()]).transform(parsedBy(parseDuration));

export const positiveDuration = duration.refine((ms) => ms >= 0.001, "must be longer than 0");

/** A wait in real time. */
export const realDuration = duration.refine(
  (ms) => ms <= LONGEST_TIMER_MS,
  "must be at most 24 days",
);

import { InputError } from "../input/input-error.ts";
import { unknownWord } from "../input/suggest.ts";

export interface ErrorCodes {
  names: Readonly<Record<string, number>>;
  /** Any number in this range can be injected, named or not. */
  range: readonly [min: number, max: number];
  /** What a client gets for a tag of bad quality, and for an error fault without a code. */
  badQuality: number;
}

/** Takes a name in any letter case, a number, or a number in decimal or `0x` text. */
export function parseErrorCode({ names, range }: ErrorCodes, code: string | number): number {
  const name = Object.keys(names).find((each) => each.toLowerCase() === `${code}`.toLowerCase());
  if (name !== undefined) return names[name] as number;
  if (!/^(-?\d+|0x[\da-f]+)$/i.test(String(code))) {
    throw new InputError(unknownWord("error code", String(code), Object.keys(names)));
  }
  const [min, max] = range;
  if (Number(code) < min || Number(code) > max) throw new InputError(`must be ${min} to ${max}`);
  return Number(code);
}

export function errorName({ names }: ErrorCodes, code: number): string | undefined {
  return Object.keys(names).find((name) => names[name] === code);
}

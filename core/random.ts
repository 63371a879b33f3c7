/**
 * Randomness as a pure function of (seed, name, position). Unlike a generator's sequence, the
 * number at a position does not depend on which others were asked for, or in what order.
 */
export type RandomStream = (position: number) => number;

/** Each number lies in [0, 1). */
export function randomStream(seed: number, name: string): RandomStream {
  let key = absorb(0x9e3779b9, seed);
  for (let index = 0; index < name.length; index++) key = scramble(key ^ name.charCodeAt(index));
  return (position) => absorb(key, position) / 2 ** 32;
}

function absorb(state: number, value: number): number {
  return scramble(scramble(state ^ Math.floor(value / 2 ** 32)) + scramble(value ^ state));
}

/** MurmurHash3's 32-bit finaliser. */
function scramble(input: number): number {
  let bits = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

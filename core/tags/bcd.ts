/** 1234 becomes 0x1234. */
export function toBcd(value: number): number {
  return Number.parseInt(String(value), 16);
}

/** A digit above 9, which only a client can write, counts at its own worth. */
export function fromBcd(bits: number): number {
  return bits < 16 ? bits : fromBcd(Math.floor(bits / 16)) * 10 + (bits % 16);
}

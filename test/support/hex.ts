/** Bytes from hex digits, with any spaces between them. */
export function hex(digits: string): Buffer {
  const packed = digits.replace(/\s/g, "");
  if (!/^([\da-f]{2})*$/i.test(packed)) throw new Error(`not hex: ${digits}`);
  return Buffer.from(packed, "hex");
}

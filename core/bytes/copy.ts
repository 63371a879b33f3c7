/** Memory with both of its views made once: making one per request costs more than the request. */
export interface Block {
  readonly bytes: Buffer;
  readonly view: DataView;
}

/** Up to here a loop beats the native copy, which first allocates a view of the source. */
const LONGEST_LOOPED_COPY = 96;

export function blockOf(bytes: Buffer): Block {
  return { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
}

export function copyBytes(
  source: Block,
  from: number,
  target: Block,
  to: number,
  length: number,
): void {
  const input = source.view;
  if (length > LONGEST_LOOPED_COPY) {
    // Half the cost of Buffer's own subarray or copy.
    target.bytes.set(new Uint8Array(input.buffer, input.byteOffset + from, length), to);
    return;
  }
  const output = target.view;
  let done = 0;
  for (; done + 4 <= length; done += 4) {
    output.setInt32(to + done, input.getInt32(from + done, true), true);
  }
  for (; done < length; done++) output.setUint8(to + done, input.getUint8(from + done));
}

/** Bit 0 is the lowest bit of byte 0. */
export function getBit(bytes: Buffer, bit: number): boolean {
  return (((bytes[bit >>> 3] as number) >> (bit & 7)) & 1) === 1;
}

export function setBit(bytes: Buffer, bit: number, isSet: boolean): void {
  const mask = 1 << (bit & 7);
  const byte = bytes[bit >>> 3] as number;
  bytes[bit >>> 3] = isSet ? byte | mask : byte & ~mask;
}

/** Positions and count are in bits. The target's other bits keep their values. */
export function copyBits(
  source: Block,
  from: number,
  target: Block,
  to: number,
  count: number,
): void {
  let done = 0;
  if ((to & 7) === 0) {
    const wholeBytes = count >>> 3;
    const shift = from & 7;
    if (shift === 0) copyBytes(source, from >>> 3, target, to >>> 3, wholeBytes);
    else {
      for (let index = 0; index < wholeBytes; index++) {
        const pair = source.view.getUint16((from >>> 3) + index, true);
        target.view.setUint8((to >>> 3) + index, pair >> shift);
      }
    }
    done = wholeBytes * 8;
  }
  for (; done < count; done++) setBit(target.bytes, to + done, getBit(source.bytes, from + done));
}

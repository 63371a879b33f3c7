import { type Block, blockOf, copyBytes } from "./copy.ts";

/** A growing buffer. To drop what was written, set `length` back. */
export class ByteWriter implements Block {
  bytes: Buffer;
  view: DataView;
  length = 0;
  private capacity: number;

  constructor(capacity = 256) {
    const block = blockOf(Buffer.alloc(capacity));
    this.bytes = block.bytes;
    this.view = block.view;
    this.capacity = capacity;
  }

  /**
   * Claims `length` bytes and returns where they start. The caller must fill them all: they hold
   * older replies. Read `bytes` and `view` after this call, because growing replaces them.
   */
  reserve(length: number): number {
    const start = this.length;
    if (start + length > this.capacity) this.grow(start + length);
    this.length = start + length;
    return start;
  }

  u8(value: number): this {
    const at = this.reserve(1);
    this.view.setUint8(at, value);
    return this;
  }

  u16be(value: number): this {
    const at = this.reserve(2);
    this.view.setUint16(at, value);
    return this;
  }

  u16le(value: number): this {
    const at = this.reserve(2);
    this.view.setUint16(at, value, true);
    return this;
  }

  u32be(value: number): this {
    const at = this.reserve(4);
    this.view.setUint32(at, value);
    return this;
  }

  u32le(value: number): this {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
    return this;
  }

  zeros(length: number): this {
    const at = this.reserve(length);
    this.bytes.fill(0, at, at + length);
    return this;
  }

  append(bytes: Uint8Array): this {
    const at = this.reserve(bytes.length);
    this.bytes.set(bytes, at);
    return this;
  }

  copy(source: Block, from: number, length: number): this {
    copyBytes(source, from, this, this.reserve(length), length);
    return this;
  }

  /** Removes the bytes from `start` on, and returns a copy of them. */
  takeFrom(start: number): Buffer {
    const taken = Buffer.from(this.bytes.subarray(start, this.length));
    this.length = start;
    return taken;
  }

  private grow(needed: number): void {
    this.capacity = Math.max(needed, this.capacity * 2);
    const block = blockOf(Buffer.alloc(this.capacity));
    this.bytes.copy(block.bytes, 0, 0, this.length);
    this.bytes = block.bytes;
    this.view = block.view;
  }
}

import { type Block, blockOf } from "./copy.ts";

/** The peer's bytes break the protocol. Uncaught by a session, it closes that connection. */
export class MalformedFrame extends Error {}

/** A cursor over one frame. A read past the frame's end throws MalformedFrame. */
export class ByteReader {
  block: Block;
  /** Positions count from the start of `block`, which may hold other frames too. */
  position = 0;
  end: number;

  constructor(bytes: Buffer) {
    this.block = blockOf(bytes);
    this.end = bytes.length;
  }

  /** Points the cursor at another frame, so that one reader serves every request. */
  aim(block: Block, start: number, end: number): this {
    this.block = block;
    this.position = start;
    this.end = end;
    return this;
  }

  get remaining(): number {
    return this.end - this.position;
  }

  /** Moves past `length` bytes and returns where they start. */
  skip(length: number): number {
    const start = this.position;
    if (length < 0 || start + length > this.end) throw new MalformedFrame("the frame is too short");
    this.position = start + length;
    return start;
  }

  u8(): number {
    return this.block.view.getUint8(this.skip(1));
  }

  u16be(): number {
    return this.block.view.getUint16(this.skip(2));
  }

  u16le(): number {
    return this.block.view.getUint16(this.skip(2), true);
  }

  u32be(): number {
    return this.block.view.getUint32(this.skip(4));
  }

  u32le(): number {
    return this.block.view.getUint32(this.skip(4), true);
  }

  /** A view, not a copy: the next read from the socket overwrites it. */
  bytes(length: number): Buffer {
    const start = this.skip(length);
    return this.block.bytes.subarray(start, start + length);
  }
}

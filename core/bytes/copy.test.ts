import fc from "fast-check";
import { expect, it } from "vitest";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { blockOf, copyBits } from "./copy.ts";
import { ByteReader, MalformedFrame } from "./reader.ts";
import { ByteWriter } from "./writer.ts";

const bitsOf = (bytes) =>
  [...bytes].flatMap((byte) => [0, 1, 2, 3, 4, 5, 6, 7].map((bit) => (byte >> bit) & 1));

it("copies any run of bits, and touches no other", () => {
  const bytes = fc.uint8Array({ minLength: 200, maxLength: 200 });
  const offset = fc.oneof(
    fc.nat(200),
    fc.nat(25).map((byte) => byte * 8),
  );
  fc.assert(
    fc.property(bytes, bytes, offset, offset, fc.nat(1400), (source, target, from, to, count) => {
      const expected = bitsOf(target);
      expected.splice(to, count, ...bitsOf(source).slice(from, from + count));
      const block = blockOf(Buffer.from(target));
      copyBits(blockOf(Buffer.from(source)), from, block, to, count);
      expect(bitsOf(block.bytes)).toEqual(expected);
    }),
    FUZZ,
  );
});

it("keeps a reader inside its frame, whatever follows in the block", () => {
  const reader = new ByteReader(Buffer.alloc(0)).aim(blockOf(Buffer.of(1, 2, 3, 4, 5)), 1, 4);
  expect(reader.u16be()).toBe(0x0203);
  expect(() => reader.u16le()).toThrow(MalformedFrame);
  expect(() => reader.bytes(-1)).toThrow(MalformedFrame);
});

it("keeps what a writer holds when it grows", () => {
  const out = new ByteWriter(1).u8(1).u16be(0x0203).u32le(0x07060504).zeros(1);
  expect(out.copy(blockOf(Buffer.of(8, 9)), 1, 1).takeFrom(0)).toEqual(
    Buffer.of(1, 2, 3, 4, 5, 6, 7, 0, 9),
  );
});

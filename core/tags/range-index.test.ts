import fc from "fast-check";
import { expect, it } from "vitest";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { RangeIndex } from "./range-index.ts";

const range = fc
  .tuple(fc.nat(60), fc.nat(15))
  .map(([start, length]) => ({ start, end: start + length + 1 }));

it("agrees with looking at every range", () => {
  fc.assert(
    fc.property(fc.array(range, { maxLength: 20 }), range, (ranges, { start, end }) => {
      const index = new RangeIndex();
      for (const each of ranges) index.add(each);
      const overlapping = ranges.filter((each) => each.start < end && start < each.end);
      const points = Array.from({ length: end - start }, (_, offset) => start + offset);
      expect(new Set(index.overlapping(start, end))).toEqual(new Set(overlapping));
      expect(index.touches(start, end)).toBe(overlapping.length > 0);
      expect(index.covers(start, end)).toBe(
        points.every((point) => ranges.some((each) => each.start <= point && point < each.end)),
      );
    }),
    FUZZ,
  );
});

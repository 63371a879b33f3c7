import { within } from "../../core/input/input-error.ts";
import { parseRange } from "../../core/input/range.ts";
import { Area } from "../../core/tags/area.ts";
import type { Logic } from "../../core/tags/logic.ts";
import { type Range, RangeIndex } from "../../core/tags/range-index.ts";
import { SLOT_BYTES } from "./layout.ts";

const LAST_MACRO = 99_999;
/** A double of these bytes is NaN, which stands for a vacant variable. */
const VACANT_BYTE = 0xff;

/** One path's macro variables: a slot for each number. */
export class MacroTable {
  readonly area: Area;
  private readonly existing = new RangeIndex<Range>();

  constructor(ranges: readonly (number | string)[], logic: Logic) {
    // #0 is always there, and always vacant.
    this.existing.add({ start: 0, end: 1 });
    let slots = 1;
    for (const [index, range] of ranges.entries()) {
      const { start, end } = within([index], () => parseRange(range, LAST_MACRO));
      this.existing.add({ start, end });
      slots = Math.max(slots, end);
    }
    this.area = new Area(logic, slots * SLOT_BYTES);
    this.area.bytes.fill(VACANT_BYTE);
  }

  has(first: number, count: number): boolean {
    return count > 0 && this.existing.covers(first, first + count);
  }

  isProtected(first: number, count: number): boolean {
    const bits = SLOT_BYTES * 8;
    return first === 0 || this.area.readOnlyTags.touches(first * bits, (first + count) * bits);
  }
}

import type { Item } from "../../operation.ts";
import type { Cell } from "../../tags/space.ts";
import type { Tag } from "../../tags/tag.ts";
import { faultKind } from "../fault-kind.ts";

export const stale = faultKind({
  name: "stale",
  description: "Reads repeat an old value while the device's own moves on",
  settings: {},
  needs: ["tags", "requests"],
  only: "read",
  arm(_settings, fault) {
    const snapshots = new WeakMap<Tag, Cell>();

    function freeze(tag: Tag): Cell {
      tag.space.logic.clock.atOneMoment(() => tag.space.refresh(tag.start, tag.end));
      const snapshot = tag.cell.snapshot();
      snapshots.set(tag, snapshot);
      return snapshot;
    }

    function tagsIn(items: readonly Item[]): Tag[] {
      const target = fault.target();
      if (target) return [target];
      return items.flatMap(({ span }) => span?.space.tags.overlapping(span.start, span.end) ?? []);
    }

    const target = fault.target();
    for (const tag of target ? [target] : fault.tags().all()) freeze(tag);
    return {
      before(exchange, items) {
        for (const tag of tagsIn(items)) exchange.frozen.push(snapshots.get(tag) ?? freeze(tag));
      },
      // What a client was last shown is what it goes on seeing: values never run backwards.
      passed(items) {
        for (const tag of tagsIn(items)) freeze(tag);
      },
    };
  },
});

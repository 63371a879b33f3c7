// An online change keeps values, and the handles and notifications of whatever has not moved.

import { RangeIndex } from "../../core/tags/range-index.ts";
import { LOCATED_AREAS } from "./address.ts";
import type { Watched } from "./notifications/subscriptions.ts";
import type { AdsProgram } from "./program.ts";
import type { Runtime } from "./services/runtime.ts";
import { carryValue, isUnmoved } from "./symbols/carry-over.ts";
import type { Region, Variable } from "./symbols/variable.ts";

export function carryOver(former: AdsProgram, next: AdsProgram): void {
  for (const tag of former.tags.all()) {
    const successor = next.tags.named(tag.name);
    tag.sample();
    if (successor?.signal) successor.isHeld = tag.isHeld;
  }
  for (const runtime of next.runtimes) {
    const old = former.runtimeAt(runtime.port);
    if (old) carryRuntime(old, runtime);
  }
}

/** Returns what finds a notification's memory again, unless a symbol there has moved. */
export function regionAfterChange(
  former: AdsProgram,
  next: AdsProgram,
): (watched: Watched) => Region | undefined {
  const moved = new Map<unknown, RangeIndex<Variable>>();
  const successors = new Map<unknown, Region["space"] | undefined>();
  for (const { port, memory } of former.runtimes) {
    const after = next.runtimeAt(port)?.memory;
    for (const [group, area] of memory.areas) {
      moved.set(area, new RangeIndex());
      successors.set(area, after?.areas.get(group));
    }
    for (const [name, symbol] of memory.symbols) {
      const successor = after?.symbols.get(name);
      if (!successor || !isUnmoved(symbol, successor)) moved.get(symbol.space)?.add(symbol);
    }
  }
  return ({ region: { space: area, start, end } }) => {
    const space = successors.get(area);
    const isGone = !space || end > space.size * 8 || moved.get(area)?.touches(start, end);
    return isGone ? undefined : { space, start, end };
  };
}

function carryRuntime(former: Runtime, next: Runtime): void {
  // Clients also keep values where no symbol is.
  for (const [letter, group] of Object.entries(LOCATED_AREAS)) {
    const target = next.memory.areas.get(group)?.bytes;
    const size = Math.min(...[former, next].map(({ settings }) => settings.areas[letter as "M"]));
    if (target) former.memory.areas.get(group)?.bytes.copy(target, 0, 0, size);
  }
  for (const [name, symbol] of next.memory.symbols) {
    const old = former.memory.symbols.get(name);
    if (old) carryValue(old, symbol);
  }
  next.handles.inherit(former.handles, ({ name, variable }) => {
    const target = next.findForHandle(name);
    return typeof target !== "number" && isUnmoved(variable, target.variable) ? target : undefined;
  });
}

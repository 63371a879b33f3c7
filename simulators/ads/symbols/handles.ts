// Variable handles. They belong to the runtime, so they outlive a connection.
//
// A path keeps its number for as long as there is room, even after its last release. That bounds
// the memory of a client that leaks handles, and lets the journal tell long afterwards what a
// handle stood for.

import type { Call } from "./methods.ts";
import type { Variable } from "./variable.ts";

/** A real handle has this bit, and the symbol version in its top byte. */
const MARK = 0x80_0000;
const VERSION_UNIT = 2 ** 24;

export interface Handled {
  /** Normalised; for a method, `path#name`. */
  readonly name: string;
  readonly variable: Variable;
  readonly call?: Call;
}

interface Slot {
  /** Absent once an online change has moved it. */
  target: Handled | undefined;
  uses: number;
}

export class Handles {
  private first = MARK;
  private slots: Slot[] = [];
  private readonly indexOf = new Map<string, number>();
  private readonly unused = new Set<number>();
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  setVersion(symbolVersion: number): void {
    this.first = symbolVersion * VERSION_UNIT + MARK;
  }

  /** Undefined when the limit is reached. */
  acquire(target: Handled): number | undefined {
    const index = this.indexOf.get(target.name) ?? this.assign(target);
    if (index === undefined) return undefined;
    (this.slots[index] as Slot).uses++;
    this.unused.delete(index);
    return this.first + index;
  }

  get(handle: number): Handled | undefined {
    const slot = this.slotOf(handle);
    return slot?.uses ? slot.target : undefined;
  }

  /** Like `get`, for a handle that may have been released since. */
  recall(handle: number): Handled | undefined {
    return this.slotOf(handle)?.target;
  }

  release(handle: number): boolean {
    const slot = this.slotOf(handle);
    if (!slot?.uses) return false;
    if (--slot.uses === 0) this.unused.add(handle - this.first);
    return true;
  }

  releaseAll(): void {
    for (const [index, slot] of this.slots.entries()) {
      slot.uses = 0;
      this.unused.add(index);
    }
  }

  /** Takes over the handles for which `renew` still finds a target. */
  inherit(former: Handles, renew: (target: Handled) => Handled | undefined): void {
    this.slots = former.slots.map(({ target, uses }, index) => {
      const renewed = target && renew(target);
      if (renewed) this.indexOf.set(renewed.name, index);
      if (!renewed || uses === 0) this.unused.add(index);
      return { target: renewed, uses: renewed ? uses : 0 };
    });
  }

  private slotOf(handle: number): Slot | undefined {
    const index = handle - this.first;
    return index >= 0 && index < this.slots.length ? this.slots[index] : undefined;
  }

  private assign(target: Handled): number | undefined {
    const { slots } = this;
    const index = slots.length < this.limit ? slots.length : this.unused.values().next().value;
    if (index === undefined) return undefined;
    this.indexOf.delete(slots[index]?.target?.name ?? "");
    this.indexOf.set(target.name, index);
    slots[index] = { target, uses: 0 };
    return index;
  }
}

export type Cancel = () => void;

/** Something that will happen once: it calls `fire` later, never at once, unless cancelled. */
export type Trigger = (fire: () => void) => Cancel;

/** After this much real time. */
export function elapsed(ms: number): Trigger {
  return (fire) => {
    const timer = setTimeout(fire, ms);
    return () => clearTimeout(timer);
  };
}

export function firstOf(...triggers: Trigger[]): Trigger {
  return (fire) => {
    const cancels = triggers.map((trigger) =>
      trigger(() => {
        cancelAll();
        fire();
      }),
    );
    function cancelAll(): void {
      for (const cancel of cancels) cancel();
    }
    return cancelAll;
  };
}

/** The source of a trigger: `fire` calls, and forgets, all that wait on `next`. */
export class Occasion {
  private readonly waiting = new Set<() => void>();

  readonly next: Trigger = (fire) => {
    const entry = (): void => fire();
    this.waiting.add(entry);
    return () => void this.waiting.delete(entry);
  };

  fire(): void {
    for (const entry of [...this.waiting]) if (this.waiting.delete(entry)) entry();
  }
}

/** When `trigger` has fired `count` times. */
export function repeated(trigger: Trigger, count: number): Trigger {
  return (fire) => {
    let left = count;
    let cancel = trigger(tick);
    function tick(): void {
      if (--left > 0) cancel = trigger(tick);
      else fire();
    }
    return () => cancel();
  };
}

/** Calls back when `trigger` fires, unless `cancellation` fires first. */
export function unless(cancellation: Trigger, trigger: Trigger, callback: () => void): void {
  const stopWatching = cancellation(() => cancel());
  const cancel = trigger(() => {
    stopWatching();
    callback();
  });
}

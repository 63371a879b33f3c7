import type { Peer } from "../operation.ts";
import { elapsed, type Trigger } from "../trigger.ts";

/** A connection as faults, limits and actions see it. */
export interface Line {
  readonly peer: Peer;
  /** `performance.now()` when it last sent us anything. */
  readonly lastInputAt: number;
  /** Counts the requests and pushed frames that went the way of faults. */
  readonly exchanges: number;
  readonly nextRequest: Trigger;
  readonly nextExchange: Trigger;
  /** When no more requests will be read. */
  readonly lastRequest: Trigger;
  readonly closing: Trigger;
  close(how?: "fin" | "reset"): void;
}

export type WhenFull = "refuse" | "evict";

/** The connections to close so that at most `max` stay. `open` is oldest first, newcomer last. */
export function surplus(open: readonly Line[], max: number, whenFull: WhenFull): Line[] {
  if (open.length <= max) return [];
  return whenFull === "refuse" ? open.slice(-1) : open.slice(0, open.length - max);
}

/** Fires once the client has sent nothing for `ms`, counted from now at the earliest. */
export function idleFor(line: Line, ms: number): Trigger {
  return (fire) => {
    let cancel = elapsed(ms)(check);
    function check(): void {
      const left = line.lastInputAt + ms - performance.now();
      if (left > 0) cancel = elapsed(left)(check);
      else fire();
    }
    return () => cancel();
  };
}

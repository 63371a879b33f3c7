import type { Clock } from "../clock.ts";
import type { FaultedLine } from "../faults/fault-kind.ts";
import type { FaultSet } from "../faults/fault-set.ts";
import type { Journal } from "../journal/journal.ts";
import type { Logic } from "../tags/logic.ts";
import type { Program } from "../wire.ts";

/** What a connection needs of the running simulator. */
export interface Station {
  readonly clock: Clock;
  readonly journal: Journal;
  readonly faults: FaultSet;
  readonly logic: Logic;
  readonly program: Program;
  /** The connection whose requests are being served at this moment. */
  serving: FaultedLine | undefined;
  report(problem: unknown): void;
}

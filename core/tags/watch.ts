import { isDeepStrictEqual } from "node:util";
import type { Cancel } from "../trigger.ts";
import type { Value } from "./data-type.ts";
import { STEP_TOLERANCE, type Tag } from "./tag.ts";

/** Calls back with the current value, and then with each change. Only a watched signal has a timer. */
export function watchTag(tag: Tag, onValue: (value: Value) => void): Cancel {
  const { logic } = tag.space;
  const steps = [...stepsBeneath(tag)];
  let last: Value | undefined;
  let cancelTimer: Cancel | undefined;

  function check(): void {
    cancelTimer?.();
    const value = tag.read();
    if (steps.length && logic.isRunning) {
      const time = logic.time();
      const nextSteps = steps.map((step) => (Math.floor(time / step + STEP_TOLERANCE) + 1) * step);
      cancelTimer = logic.clock.at(logic.clockTimeAt(Math.min(...nextSteps)), check);
    }
    if (isDeepStrictEqual(value, last)) return;
    last = value;
    onValue(value);
  }

  logic.changeObservers.add(check);
  logic.clock.atOneMoment(check);
  return () => {
    cancelTimer?.();
    logic.changeObservers.delete(check);
  };
}

/** The steps of every signal that the tag's value depends on. */
function stepsBeneath(tag: Tag): Set<number> {
  const steps = new Set<number>();
  const signalTags = new Set(tag.signalsBeneath());
  for (const { signal } of signalTags) {
    if (signal) steps.add(signal.step);
    for (const input of signal?.inputs ?? []) {
      for (const beneath of input.signalsBeneath()) signalTags.add(beneath);
    }
  }
  return steps;
}

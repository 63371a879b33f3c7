import type { Value } from "../tags/data-type.ts";
import { RangeIndex } from "../tags/range-index.ts";
import { stepFitting, type Waveform } from "./signal-kind.ts";

export interface State {
  start: number;
  end: number;
  value: Value;
}

/** Plays states that follow one another from time 0. Without `loop`, the last one stays. */
export function timeline(states: readonly State[], loop: boolean): Waveform {
  const index = new RangeIndex<State>();
  for (const state of states) index.add(state);
  const last = states.at(-1) as State;
  return {
    step: stepFitting(states.map((state) => state.end)),
    valueAt: (time) => (index.entries[index.first(loop ? time % last.end : time)] ?? last).value,
  };
}

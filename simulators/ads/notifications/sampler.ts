// The watches that share a batch, a period and a phase. They share one timer too,
// and have none while nothing can change: a constant costs nothing until somebody writes.

import type { Logic } from "../../../core/tags/logic.ts";
import { STEP_TOLERANCE } from "../../../core/tags/tag.ts";
import type { Cancel } from "../../../core/trigger.ts";
import type { Batch } from "./batch.ts";
import type { Watch } from "./watch.ts";

/** Samples are taken in the task cycles `phase`, `phase + period`, and so on. */
export interface Schedule {
  cycleMs: number;
  period: number;
  phase: number;
}

export class Sampler {
  private readonly logic: Logic;
  private readonly schedule: Schedule;
  private readonly batch: Batch;
  /** Each with the task cycle of its first sample. */
  private readonly fresh = new Map<Watch, number>();
  private readonly restless = new Set<Watch>();
  private readonly resting = new Set<Watch>();
  private seenVersion = -1;
  private cancelTick: Cancel | undefined;
  private readonly wake = (): void => this.planTick();

  constructor(logic: Logic, schedule: Schedule, batch: Batch) {
    this.logic = logic;
    this.schedule = schedule;
    this.batch = batch;
    logic.changeObservers.add(this.wake);
  }

  get size(): number {
    return this.fresh.size + this.restless.size + this.resting.size;
  }

  add(watch: Watch, firstCycle: number): void {
    this.fresh.set(watch, firstCycle);
    this.planTick();
  }

  delete(watch: Watch): void {
    for (const group of [this.fresh, this.restless, this.resting]) group.delete(watch);
  }

  /** For a watch that now looks at other memory, which may have other signals. */
  regroup(watch: Watch): void {
    if (this.fresh.has(watch)) return;
    this.delete(watch);
    this.settle(watch);
  }

  /** Out of turn: a change of state is reported at once, even while the clock is paused. */
  sampleNow(watch: Watch): void {
    this.sample(watch, this.logic.clock.now());
    this.batch.flush();
  }

  /** A sample of size 0 has a frame to itself, because AdsLib drops whatever follows one. */
  reportInvalid(watch: Watch): void {
    this.batch.flush();
    this.batch.add(this.logic.clock.now(), watch.handle, watch.value, 0);
    this.batch.flush();
  }

  close(): void {
    this.cancelTick?.();
    this.logic.changeObservers.delete(this.wake);
  }

  private planTick(): void {
    if (this.cancelTick) return;
    const { clock } = this.logic;
    const { cycleMs, period, phase } = this.schedule;
    const current = Math.floor(clock.now() / cycleMs + STEP_TOLERANCE);
    const cycle = phase + (Math.floor((current - phase) / period) + 1) * period;
    this.cancelTick = clock.at(cycle * cycleMs, () => this.tick(cycle));
  }

  private tick(cycle: number): void {
    const time = cycle * this.schedule.cycleMs;
    this.cancelTick = undefined;
    for (const watch of this.restless) this.sample(watch, time);
    if (this.seenVersion !== this.logic.version) {
      this.seenVersion = this.logic.version;
      for (const watch of this.resting) this.sample(watch, time);
    }
    for (const [watch, firstCycle] of this.fresh) {
      if (firstCycle > cycle) continue;
      this.fresh.delete(watch);
      this.sample(watch, time);
      this.settle(watch);
    }
    if (this.restless.size > 0 || this.fresh.size > 0) this.planTick();
    this.batch.flushWhenDue();
  }

  private sample(watch: Watch, time: number): void {
    if (watch.sample()) this.batch.add(time, watch.handle, watch.value, watch.size);
  }

  private settle(watch: Watch): void {
    (watch.isRestless ? this.restless : this.resting).add(watch);
  }
}

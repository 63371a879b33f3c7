import { Readable } from "node:stream";
import type { DeviceEvent } from "../../core/events.ts";
import { within } from "../../core/input/input-error.ts";
import type { Instance } from "../../core/instance.ts";
import { toJson } from "../../core/tags/values.ts";
import { watchTag } from "../../core/tags/watch.ts";
import type { Cancel } from "../../core/trigger.ts";

/** A reader that falls this far behind gets `overflow` as its last event. */
const MOST_QUEUED = 100_000;

/** Subscribes at once. The stream ends when any of `signals` aborts. */
export function streamEvents(
  instance: Instance,
  watch: readonly string[],
  signals: readonly (AbortSignal | undefined)[],
): AsyncIterableIterator<DeviceEvent> {
  for (const name of watch) within(["watch"], () => instance.program.tags.find(name));
  const queue = new Readable({ objectMode: true, read() {} });
  let cancels: Cancel[] = [];
  let hasEnded = false;

  function add(event: DeviceEvent): void {
    if (hasEnded) return;
    const isFull = queue.readableLength >= MOST_QUEUED;
    queue.push(isFull ? { event: "overflow", clock: event.clock } : event);
    if (isFull) end();
  }

  function watchTags(): void {
    for (const cancel of cancels) cancel();
    const tags = watch.flatMap((name) => instance.program.tags.findIfPresent(name) ?? []);
    cancels = tags.map((tag) =>
      watchTag(tag, (value) => {
        const clock = Math.floor(instance.clock.now());
        add({ event: "change", tag: tag.name, value: toJson(tag.type, value), clock });
      }),
    );
    cancels.push(instance.programReplaced.next(watchTags));
  }

  function end(): void {
    if (hasEnded) return;
    hasEnded = true;
    instance.observers.delete(add);
    for (const cancel of cancels) cancel();
    for (const signal of signals) signal?.removeEventListener("abort", end);
    queue.push(null);
  }

  instance.observers.add(add);
  watchTags();
  for (const signal of signals) signal?.addEventListener("abort", end);
  if (signals.some((signal) => signal?.aborted)) end();
  return queue.on("close", end)[Symbol.asyncIterator]();
}

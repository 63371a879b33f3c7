// One connection's notifications: adding and deleting them, and what becomes of them when the
// program changes.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Logic } from "../../../core/tags/logic.ts";
import { STEP_TOLERANCE } from "../../../core/tags/tag.ts";
import type { Link } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import type { Service } from "../services/service.ts";
import type { DeviceSettings } from "../settings.ts";
import { TICKS_IN_MS } from "../symbols/system-info.ts";
import { bytesIn, type Region } from "../symbols/variable.ts";
import { Batch } from "./batch.ts";
import { Sampler } from "./sampler.ts";
import { Watch } from "./watch.ts";

const [CYCLIC, ON_CHANGE, CYCLIC_IN_TASK, ON_CHANGE_IN_TASK] = [3, 4, 5, 6];
/** All that one connection watches, taken together. */
const MAX_WATCHED_BYTES = 4 * 2 ** 20;
/** Each holds a buffer, so they are limited apart from the notifications that fill them. */
const MAX_OUTLETS = 1024;
/** AdsLib loses a first sample that arrives together with the reply that gives its handle. */
const FIRST_SAMPLE_GAP_MS = 2;

export interface NotificationRequest {
  group: number;
  offset: number;
  length: number;
  mode: number;
  maxDelay: number;
  cycle: number;
}

export interface Watched {
  readonly port: number;
  readonly request: NotificationRequest;
  readonly region: Region;
}

/** What each handle watched. It is a pushed frame's note, so entries never change or go. */
export type WatchLedger = ReadonlyMap<number, Watched>;

/** One AMS address with one max delay. */
interface Outlet {
  readonly key: string;
  readonly batch: Batch;
  readonly samplers: Map<string, Sampler>;
}

interface Subscription {
  watched: Watched;
  readonly watch: Watch;
  readonly outlet: Outlet;
  readonly samplerKey: string;
  /** Absent once it is invalid. It then only waits to be deleted. */
  sampler: Sampler | undefined;
}

export interface SubscriptionHost {
  readonly logic: Logic;
  readonly settings: DeviceSettings;
  nextNotificationHandle(): number;
}

export class Subscriptions {
  private readonly host: SubscriptionHost;
  private readonly link: Link;
  private readonly byHandle = new Map<number, Subscription>();
  private readonly outlets = new Map<string, Outlet>();
  private ledger = new Map<number, Watched>();
  private watchedBytes = 0;

  constructor(host: SubscriptionHost, link: Link) {
    this.host = host;
    this.link = link;
  }

  /** Appends the handle. */
  add(
    service: Service,
    addresses: Buffer,
    request: NotificationRequest,
    out: ByteWriter,
  ): codes.Result {
    const { logic, settings } = this.host;
    const { group, offset, length, mode } = request;
    const region = service.locate(group, offset, length);
    if (typeof region === "number") return region;
    if (length === 0) return codes.INVALID_SIZE;
    if (mode < CYCLIC || mode > ON_CHANGE_IN_TASK) return codes.MODE_NOT_SUPPORTED;
    if (this.byHandle.size >= settings.limits.notifications) return codes.NO_MORE_HANDLES;
    if (this.watchedBytes + bytesIn(region) > MAX_WATCHED_BYTES) return codes.WATCH_TOO_LARGE;
    const outlet = this.outletFor(addresses, millisecondsOf(request.maxDelay));
    if (!outlet) return codes.NO_MORE_HANDLES;

    const cycleMs = settings.taskCycle;
    const cyclesIn = (ms: number): number => Math.ceil(ms / cycleMs - STEP_TOLERANCE);
    const firstCycle = cyclesIn(logic.clock.now() + FIRST_SAMPLE_GAP_MS);
    const period = mode > ON_CHANGE ? 1 : Math.max(1, cyclesIn(millisecondsOf(request.cycle)));
    const schedule = { cycleMs, period, phase: firstCycle % period };
    const samplerKey = Object.values(schedule).join();
    const sampler = outlet.samplers.get(samplerKey) ?? new Sampler(logic, schedule, outlet.batch);
    outlet.samplers.set(samplerKey, sampler);
    const handle = this.host.nextNotificationHandle();
    const watch = new Watch(handle, region, mode === CYCLIC || mode === CYCLIC_IN_TASK);
    const watched = { port: service.port, request, region };
    sampler.add(watch, firstCycle);
    this.byHandle.set(handle, { watched, watch, outlet, samplerKey, sampler });
    this.watchedBytes += watch.size;
    if (this.ledger.size > 2 * this.byHandle.size + 100) this.renewLedger();
    this.ledger.set(handle, watched);
    out.u32le(handle);
    return codes.OK;
  }

  delete({ port }: Pick<Service, "port">, handle: number): codes.Result {
    const subscription = this.byHandle.get(handle);
    if (subscription?.watched.port !== port) return codes.INVALID_NOTIFICATION;
    this.stop(subscription);
    this.byHandle.delete(handle);
    this.watchedBytes -= subscription.watch.size;
    return codes.OK;
  }

  /** Deletes them without a word to the client. */
  forget(isKept: (watched: Watched) => boolean = () => false): void {
    for (const [handle, { watched }] of this.byHandle) {
      if (!isKept(watched)) this.delete(watched, handle);
    }
  }

  /** Moves each to the new program's memory. One for which there is none turns invalid. */
  relocate(regionFor: (watched: Watched) => Region | undefined): void {
    for (const subscription of this.byHandle.values()) {
      const { watched, watch, sampler } = subscription;
      if (!sampler) continue;
      const region = regionFor(watched);
      if (region && bytesIn(region) === watch.size) {
        subscription.watched = { ...watched, region };
        watch.aim(region);
        sampler.regroup(watch);
      } else {
        sampler.reportInvalid(watch);
        this.stop(subscription);
      }
    }
    this.renewLedger();
  }

  sampleNow(isChosen: (watched: Watched) => boolean): void {
    for (const { watched, watch, sampler } of this.byHandle.values()) {
      if (!watch.isCyclic && isChosen(watched)) sampler?.sampleNow(watch);
    }
  }

  private outletFor(addresses: Buffer, maxDelayMs: number): Outlet | undefined {
    const key = `${addresses.toString("hex")} ${maxDelayMs}`;
    if (!this.outlets.has(key) && this.outlets.size < MAX_OUTLETS) {
      const send = (frame: Buffer): void => this.link.push(frame, this.ledger);
      const batch = new Batch(Buffer.from(addresses), maxDelayMs, this.host.logic.clock, send);
      this.outlets.set(key, { key, batch, samplers: new Map() });
    }
    return this.outlets.get(key);
  }

  private stop(subscription: Subscription): void {
    const { outlet, sampler, samplerKey, watch } = subscription;
    subscription.sampler = undefined;
    sampler?.delete(watch);
    if (sampler?.size !== 0) return;
    sampler.close();
    outlet.samplers.delete(samplerKey);
    if (outlet.samplers.size > 0) return;
    outlet.batch.discard();
    this.outlets.delete(outlet.key);
  }

  private renewLedger(): void {
    this.ledger = new Map([...this.byHandle].map(([handle, { watched }]) => [handle, watched]));
  }
}

/** The unit is 100 ns, but some clients send milliseconds, so what is below 1 ms is taken as those. */
function millisecondsOf(field: number): number {
  return field < TICKS_IN_MS ? field : field / TICKS_IN_MS;
}

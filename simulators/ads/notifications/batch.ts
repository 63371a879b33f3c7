// Samples on their way to one AMS address: stamps of samples, in notification frames.

import { type Block, blockOf } from "../../../core/bytes/copy.ts";
import { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Clock } from "../../../core/clock.ts";
import type { Cancel } from "../../../core/trigger.ts";
import { NOTIFICATION, OK } from "../codes.ts";
import { fillHeader, HEADER_BYTES, REQUEST_FLAGS } from "../framing/header.ts";
import { TICKS_IN_MS } from "../symbols/system-info.ts";

/** A frame leaves once it is this long, whatever its delay. */
const FULL_BYTES = 60_000;
/** From 1601, where FILETIME starts, to 1970. */
const TICKS_TO_UNIX_EPOCH = 116_444_736_000_000_000n;

export class Batch {
  private readonly clock: Clock;
  private readonly maxDelayMs: number;
  private readonly out = new ByteWriter(0);
  private readonly addresses: DataView;
  private readonly send: (frame: Buffer) => void;
  /** The clock's time at the first stamp. Absent while there is none. */
  private since: number | undefined;
  private cancelTimer: Cancel | undefined;
  private stamps = 0;
  private stampTime = -1;
  private samples = 0;
  private samplesAt = 0;

  /** `addresses` are the target and the source of the request that subscribed. */
  constructor(addresses: Buffer, maxDelayMs: number, clock: Clock, send: (frame: Buffer) => void) {
    this.addresses = blockOf(addresses).view;
    this.maxDelayMs = maxDelayMs;
    this.clock = clock;
    this.send = send;
  }

  add(time: number, handle: number, value: Block, size: number): void {
    const { out } = this;
    if (time !== this.stampTime) this.startStamp(time);
    out.u32le(handle).u32le(size).copy(value, 0, size);
    out.view.setUint32(this.samplesAt, ++this.samples, true);
    if (out.length >= FULL_BYTES) this.flush();
  }

  flushWhenDue(): void {
    if (this.since === undefined) return;
    if (this.maxDelayMs === 0) this.flush();
    else this.cancelTimer ??= this.clock.at(this.since + this.maxDelayMs, () => this.flush());
  }

  flush(): void {
    const { out } = this;
    if (this.since === undefined) return;
    fillHeader(out, 0, this.addresses, 0, NOTIFICATION, REQUEST_FLAGS, OK, 0);
    out.view.setUint32(HEADER_BYTES, out.length - HEADER_BYTES - 4, true);
    out.view.setUint32(HEADER_BYTES + 4, this.stamps, true);
    const frame = out.takeFrom(0);
    this.discard();
    this.send(frame);
  }

  discard(): void {
    this.cancelTimer?.();
    [this.since, this.cancelTimer, this.stamps, this.stampTime] = [undefined, undefined, 0, -1];
    this.out.length = 0;
  }

  private startStamp(time: number): void {
    const { out } = this;
    if (this.since === undefined) out.reserve(HEADER_BYTES + 8);
    this.since ??= time;
    const wholeMs = Math.floor(time);
    const fraction = BigInt(Math.round((time - wholeMs) * TICKS_IN_MS));
    const ticks = BigInt(Math.round(this.clock.epoch) + wholeMs) * BigInt(TICKS_IN_MS) + fraction;
    const at = out.reserve(12);
    out.view.setBigUint64(at, TICKS_TO_UNIX_EPOCH + ticks, true);
    [this.stampTime, this.samples, this.samplesAt] = [time, 0, at + 8];
    this.stamps++;
  }
}

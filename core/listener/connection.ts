// One client's requests, from bytes to replies.
//
// With no fault about, a read is served in `serve` alone: replies collect in one shared buffer
// and leave in one write. Nothing in here may start serving another connection.

import { performance } from "node:perf_hooks";
import { ByteReader, MalformedFrame } from "../bytes/reader.ts";
import { ByteWriter } from "../bytes/writer.ts";
import type { Clock } from "../clock.ts";
import type { FaultedLine, FaultHandle } from "../faults/fault-kind.ts";
import type { FaultSet, Verdict } from "../faults/fault-set.ts";
import type { Reply } from "../faults/reply.ts";
import type { Journal, Origin } from "../journal/journal.ts";
import type { Peer } from "../operation.ts";
import type { Logic } from "../tags/logic.ts";
import { type Cancel, Occasion, type Trigger, unless } from "../trigger.ts";
import {
  describeFrames,
  type Endpoint,
  hasConnections,
  type Link,
  NEED_MORE,
  type Program,
  type Session,
} from "../wire.ts";
import type { Channel, Receiver } from "./channel.ts";
import { prepareReply, respondUnder } from "./detour.ts";
import { idleFor } from "./line.ts";
import { Outbox } from "./outbox.ts";

/** Replies are written once this many bytes have collected, so back-pressure acts mid-read. */
const WRITE_AT_BYTES = 60_000;
/** With this much in its outbox, a client's requests wait. */
const PAUSE_AT_BYTES = 2 ** 20;
/** Pushed frames cannot wait, so a client that leaves this much unread is cut off. */
const CUT_OFF_AT_BYTES = 32 * 2 ** 20;
const MALFORMED_BYTES_KEPT = 256;
const NOTHING = Buffer.alloc(0);

const out = new ByteWriter(2 * WRITE_AT_BYTES);
const frame = new ByteReader(NOTHING);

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

export class Connection implements Receiver, Link, FaultedLine {
  readonly peer: Peer;
  readonly endpoint: Endpoint;
  readonly stuck = new Set<FaultHandle>();
  readonly openedAt = performance.now();
  lastInputAt = this.openedAt;
  requests = 0;
  exchanges = 0;
  isOpen = true;
  private readonly requested = new Occasion();
  private readonly exchanged = new Occasion();
  private readonly closed = new Occasion();
  readonly nextRequest: Trigger = this.requested.next;
  readonly nextExchange: Trigger = this.exchanged.next;
  readonly closing: Trigger = this.closed.next;
  private readonly station: Station;
  private readonly channel: Channel;
  private readonly session: Session;
  private readonly outbox: Outbox;
  private readonly isDatagram: boolean;
  private origin: Origin;
  /** Input that is not yet a whole frame, or that waits for reading to resume. */
  private backlog: ByteWriter | undefined;
  /** Set while it may have a stuck fault, a stall or waiting replies. The hot path reads no more. */
  private isDetoured = false;
  private isPaused = false;
  private isClientFull = false;
  /** The verdict on the first request in the backlog, and the stalls that it still waits for. */
  private stalled: Verdict | undefined;
  private stalls = 0;
  /** Replies that wait in `out`, and those that wait in the outbox. */
  private collectedReplies = 0;
  private postedReplies = 0;
  private cancelIdleClose: Cancel | undefined;
  /** Set once no further request will be served. */
  private ending: "fin" | "reset" | "after-outbox" | undefined;

  constructor(station: Station, endpoint: Endpoint, channel: Channel, peer: Peer) {
    this.station = station;
    this.endpoint = endpoint;
    this.channel = channel;
    this.peer = peer;
    this.isDatagram = endpoint.transport === "udp";
    this.origin = { peer, endpoint, program: station.program };
    this.outbox = new Outbox({
      deliver: (pieces) => this.deliver(pieces),
      delivered: (ending) => (ending ? this.close(ending) : this.resume()),
    });
    this.session = endpoint.wire.open(this);
  }

  get unsentReplies(): number {
    return this.collectedReplies + this.postedReplies;
  }

  receive(input: ByteWriter): void {
    if (this.ending) return;
    const now = performance.now();
    if (this.backlog && now - this.lastInputAt > (this.endpoint.wire.silenceMs ?? Infinity)) {
      if (!this.isPaused) this.discardBacklog(this.backlog);
    }
    this.lastInputAt = now;
    this.serve(this.backlog ? this.backlog.copy(input, 0, input.length) : input, now);
  }

  push(bytes: Buffer, note?: unknown): void {
    if (this.ending) return;
    const { journal, clock } = this.station;
    const frames = { request: NOTHING, reply: bytes, note };
    const verdict = this.judge(frames, true);
    journal.stamp(performance.now(), clock.now());
    const reply = prepareReply(journal, this.currentOrigin(), frames, verdict);
    for (const stall of verdict?.exchange.stalls ?? []) reply.blockUntil(stall);
    this.post(reply);
    if (this.outbox.bytes <= CUT_OFF_AT_BYTES) return;
    this.outbox.abandon();
    this.close("reset");
  }

  stick(fault: FaultHandle, until: Trigger): void {
    this.stuck.add(fault);
    this.isDetoured = true;
    unless(this.closing, until, () => this.stuck.delete(fault));
  }

  drained(): void {
    this.isClientFull = false;
    this.outbox.drained();
  }

  close(how: "fin" | "reset" = "fin"): void {
    if (!this.isOpen) return;
    this.ending = how;
    if (this.station.serving === this) return;
    this.outbox.flush();
    this.channel.close(how);
    this.dispose();
  }

  closeWhenIdle(ms: number | undefined): void {
    this.cancelIdleClose?.();
    if (ms !== undefined && this.isOpen)
      this.cancelIdleClose = idleFor(this, ms)(() => this.close());
  }

  dispose(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.ending ??= "fin";
    this.backlog = undefined;
    this.outbox.abandon();
    this.cancelIdleClose?.();
    this.session.closed?.();
    this.closed.fire();
  }

  private serve(input: ByteWriter, now: number): void {
    const { station, session } = this;
    const { clock, journal, faults } = station;
    const { bytes, length } = input;
    journal.stamp(now, clock.pin(now));
    station.serving = this;
    let start = 0;
    let replyStart = 0;
    try {
      while (start < length && !this.ending && !this.mustWait()) {
        replyStart = out.length;
        const size = session.frameSize(bytes, start, length);
        if (size < 0 || size > this.endpoint.wire.maxFrameBytes) throw new MalformedFrame();
        if (size === NEED_MORE || start + size > length) break;
        frame.aim(input, start, start + size);
        if (faults.watchesRequests || this.isDetoured) {
          if (!this.serveWithFaults()) break;
        } else {
          const origin = this.currentOrigin();
          const note = session.respond(frame, out, undefined);
          journal.record(
            origin,
            input,
            start,
            size,
            out,
            replyStart,
            out.length - replyStart,
            note,
          );
        }
        this.requests++;
        if (out.length > replyStart) this.collectedReplies++;
        start += size;
        if (out.length >= WRITE_AT_BYTES || this.isDatagram) this.flush();
      }
    } catch (error) {
      out.length = Math.min(out.length, replyStart);
      if (!(error instanceof MalformedFrame)) station.report(error);
      this.recordMalformed(input, start);
      start = length;
      if (hasConnections(this.endpoint)) this.ending = "fin";
    }
    station.serving = undefined;
    clock.unpin();
    this.flush();
    if (start < length || this.backlog) this.keep(input, start);
    if (this.ending === "fin" || this.ending === "reset") this.close(this.ending);
    else if (this.mustWait()) this.pause();
  }

  /** Returns false when a fault keeps the request waiting. */
  private serveWithFaults(): boolean {
    const { station, session } = this;
    const origin = this.currentOrigin();
    const { block, position, end } = frame;
    const request = block.bytes.subarray(position, end);
    const foreseen = session.noteFor?.(request);
    let verdict = this.stalled;
    this.stalled = undefined;
    if (!verdict) {
      this.requested.fire();
      verdict = this.judge({ request, reply: NOTHING, note: foreseen }, false);
      if (verdict?.exchange.stalls.length) return this.stall(verdict);
    }
    const replyStart = out.length;
    const isBehind = this.outbox.bytes > 0;
    let note = foreseen;
    if (!verdict) note = session.respond(frame, out, undefined);
    else if (verdict.exchange.isServed) {
      note = respondUnder(verdict.exchange, session, frame, out, station.logic);
    }
    if (verdict || isBehind) {
      const frames = { request, reply: out.takeFrom(replyStart), note };
      this.post(this.counted(prepareReply(station.journal, origin, frames, verdict)));
    } else {
      const replySize = out.length - replyStart;
      station.journal.record(
        origin,
        block,
        position,
        end - position,
        out,
        replyStart,
        replySize,
        note,
      );
    }
    this.isDetoured = this.outbox.bytes > 0 || this.stuck.size > 0;
    return true;
  }

  private judge(
    frames: { request: Buffer; reply: Buffer; note: unknown },
    isPush: boolean,
  ): Verdict | undefined {
    const { faults, program } = this.station;
    this.exchanges++;
    this.exchanged.fire();
    if (!faults.watchesRequests && this.stuck.size === 0) return undefined;
    const operation = describeFrames(this.endpoint.wire, { ...frames, program });
    return faults.judge(operation, this, program.tags, isPush);
  }

  private stall(verdict: Verdict): false {
    this.stalled = verdict;
    this.isDetoured = true;
    this.stalls = verdict.exchange.stalls.length;
    for (const stall of verdict.exchange.stalls) {
      unless(this.closing, stall, () => {
        this.stalls--;
        queueMicrotask(() => this.resume());
      });
    }
    return false;
  }

  private counted(reply: Reply): Reply {
    if (reply.bytes.length === 0) return reply;
    const { onSent } = reply;
    this.postedReplies++;
    reply.onSent = () => {
      this.postedReplies--;
      onSent?.();
    };
    return reply;
  }

  private post(reply: Reply): void {
    this.outbox.add(reply);
    this.isDetoured = true;
    if (reply.ending) this.ending ??= "after-outbox";
  }

  private currentOrigin(): Origin {
    const { program } = this.station;
    if (this.origin.program !== program) this.origin = { ...this.origin, program };
    return this.origin;
  }

  private mustWait(): boolean {
    if (!this.isDetoured) return this.isClientFull;
    return this.isClientFull || this.stalls > 0 || this.outbox.bytes > PAUSE_AT_BYTES;
  }

  private pause(): void {
    this.isPaused = true;
    this.channel.pause();
  }

  private resume(): void {
    if (!this.isPaused || this.ending || this.mustWait()) return;
    this.lastInputAt = performance.now();
    if (this.backlog) this.serve(this.backlog, this.lastInputAt);
    if (this.ending || this.mustWait()) return;
    this.isPaused = false;
    this.channel.resume();
  }

  private flush(): void {
    this.collectedReplies = 0;
    if (out.length === 0) return;
    if (this.isOpen && !this.channel.write(out.bytes, out.length)) this.isClientFull = true;
    out.length = 0;
  }

  private deliver(pieces: Buffer[]): boolean {
    for (const bytes of this.isDatagram ? pieces : [Buffer.concat(pieces)]) {
      if (this.isOpen && !this.channel.write(bytes, bytes.length)) this.isClientFull = true;
    }
    return !this.isClientFull;
  }

  /** Keeps the input from `start` on, at a cost that stays linear while a long frame arrives. */
  private keep(input: ByteWriter, start: number): void {
    const size = input.length - start;
    if (size === 0) this.backlog = undefined;
    else if (input !== this.backlog || start > 0) {
      this.backlog = new ByteWriter(size).copy(input, start, size);
    }
    // A frame never continues in the next datagram.
    if (this.backlog && this.isDatagram && !this.mustWait()) this.discardBacklog(this.backlog);
  }

  private discardBacklog(backlog: ByteWriter): void {
    this.station.journal.stamp(this.lastInputAt, this.station.clock.now());
    this.recordMalformed(backlog, 0);
    this.backlog = undefined;
  }

  private recordMalformed(input: ByteWriter, start: number): void {
    const size = Math.min(input.length - start, MALFORMED_BYTES_KEPT);
    const marks = { faults: [], isMalformed: true };
    this.station.journal.record(
      this.currentOrigin(),
      input,
      start,
      size,
      out,
      0,
      0,
      undefined,
      marks,
    );
  }
}

// Forward Open and Forward Close: the class 3 connections of one session.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { LONGEST_TIMER_MS } from "../../../core/input/duration.ts";
import type { Link } from "../../../core/wire.ts";
import * as codes from "./codes.ts";
import { type Message, writeReplyHeader } from "./message.ts";
import { CLASS, END, INSTANCE, PathReader } from "./path.ts";
import { followRoute, isAtHop } from "./route.ts";
import { LARGEST_SMALL_CONNECTION_BYTES, type SessionSettings } from "./settings.ts";

const MOST_PER_SESSION = 32;
/** A sequence count, and a refusal with its extended status. */
const SMALLEST_CONNECTION_BYTES = 8;
/** Connection serial, vendor, and originator serial. */
const TRIAD_BYTES = 8;
const LARGEST_MULTIPLIER = 7;
const EXPLICIT_CLASS = 3;
const FIRST_ID = 0x0001_0001;

export interface CipConnection {
  /** The id on the client's messages, and the one on ours. */
  readonly id: number;
  readonly replyId: number;
  /** Both count the two bytes of the sequence. */
  readonly requestBytes: number;
  readonly replyBytes: number;
  readonly timeoutMs: number;
  readonly triad: string;
  /** Whether it ends at the processor, and not at a bridge. */
  readonly reachesProcessor: boolean;
}

/** What all the sessions of a device share. */
export class ConnectionRegistry {
  readonly triads = new Set<string>();
  nextId = FIRST_ID;
}

export function parseForwardOpen({ service, data }: Message) {
  const size = (): number =>
    service === codes.LARGE_FORWARD_OPEN ? data.u32le() & 0xffff : data.u16le() & 0x1ff;
  data.skip(6);
  const replyId = data.u32le();
  const triad = data.bytes(TRIAD_BYTES).toString("hex");
  const multiplier = data.u32le() & 0xff;
  const [requestRpi, requestBytes, replyRpi, replyBytes] = [
    data.u32le(),
    size(),
    data.u32le(),
    size(),
  ];
  const transport = data.u8();
  const pathBytes = 2 * data.u8();
  const pathAt = data.skip(pathBytes);
  data.aim(data.block, pathAt, pathAt + pathBytes);
  const timeoutMs = (requestRpi / 1000) * 4 * 2 ** multiplier;
  return {
    replyId,
    triad,
    multiplier,
    requestRpi,
    requestBytes,
    replyRpi,
    replyBytes,
    transport,
    timeoutMs,
  };
}

export class Connections {
  private readonly open: CipConnection[] = [];
  private readonly registry: ConnectionRegistry;
  private readonly link: Link;

  constructor(registry: ConnectionRegistry, link: Link) {
    this.registry = registry;
    this.link = link;
  }

  find(id: number): CipConnection | undefined {
    for (const connection of this.open) if (connection.id === id) return connection;
    return undefined;
  }

  /** Appends the whole reply. */
  forwardOpen(
    settings: SessionSettings,
    message: Message,
    out: ByteWriter,
    injected: codes.Status | undefined,
  ): void {
    const { service, data } = message;
    const request = parseForwardOpen(message);
    const { replyId, triad, requestBytes, replyBytes } = request;
    const { bytes, longestTimeout = LONGEST_TIMER_MS } = settings.forwardOpen;
    const isRouted = isAtHop(data);
    const status = injected ?? this.check(settings, service, request, data);
    if (status !== codes.OK) {
      // libplctag tries again at once only if 0100 comes with a second word, as from its ab_server.
      const secondWords: Record<number, number> = {
        [codes.INVALID_CONNECTION_SIZE]: bytes,
        [codes.DUPLICATE_CONNECTION]: 0,
      };
      writeReplyHeader(out, service, status, secondWords[status]);
      out.append(Buffer.from(triad, "hex")).u16le(0);
      return;
    }
    const id = this.registry.nextId++;
    const timeoutMs = Math.min(request.timeoutMs, longestTimeout);
    const reachesProcessor = isRouted || !settings.bridge;
    this.open.push({ id, replyId, requestBytes, replyBytes, timeoutMs, triad, reachesProcessor });
    this.registry.triads.add(triad);
    this.watchIdleness();
    writeReplyHeader(out, service, codes.OK).u32le(id).u32le(replyId);
    out
      .append(Buffer.from(triad, "hex"))
      .u32le(request.requestRpi)
      .u32le(request.replyRpi)
      .u16le(0);
  }

  /** Appends the whole reply. */
  forwardClose(
    { service, data }: Message,
    out: ByteWriter,
    injected: codes.Status | undefined,
  ): void {
    data.skip(2);
    const triad = data.bytes(TRIAD_BYTES);
    const index = this.open.findIndex((each) => each.triad === triad.toString("hex"));
    const status = injected ?? (index < 0 ? codes.CONNECTION_NOT_FOUND : codes.OK);
    if (status === codes.OK) {
      this.forget(this.open.splice(index, 1));
      this.watchIdleness();
    }
    writeReplyHeader(out, service, status).append(triad).u16le(0);
  }

  closeAll(): void {
    this.forget(this.open.splice(0));
  }

  private check(
    settings: SessionSettings,
    service: number,
    request: ReturnType<typeof parseForwardOpen>,
    path: ByteReader,
  ): codes.Status {
    const { bytes, max = Number.POSITIVE_INFINITY } = settings.forwardOpen;
    const { triads } = this.registry;
    if (service === codes.LARGE_FORWARD_OPEN && bytes <= LARGEST_SMALL_CONNECTION_BYTES) {
      return codes.SERVICE_NOT_SUPPORTED;
    }
    const routeStatus = isAtHop(path) ? followRoute(settings.path, path) : codes.OK;
    if (routeStatus !== codes.OK) return routeStatus;
    const target = new PathReader().aim(path.block, path.position, path.end);
    const isRouter = target.take(CLASS) === codes.ROUTER_CLASS && target.take(INSTANCE) === 1;
    if (!isRouter || !target.isAt(END)) return codes.INVALID_SEGMENT;
    if ((request.transport & 0x0f) !== EXPLICIT_CLASS) return codes.TRANSPORT_NOT_SUPPORTED;
    if (request.multiplier > LARGEST_MULTIPLIER) return codes.INVALID_PARAMETER;
    if (request.requestRpi === 0) return codes.RPI_NOT_SUPPORTED;
    const sizes = [request.requestBytes, request.replyBytes];
    if (sizes.some((size) => size > bytes || size < SMALLEST_CONNECTION_BYTES)) {
      return codes.INVALID_CONNECTION_SIZE;
    }
    if (triads.has(request.triad)) return codes.DUPLICATE_CONNECTION;
    const isFull = triads.size >= max || this.open.length >= MOST_PER_SESSION;
    return isFull ? codes.OUT_OF_CONNECTIONS : codes.OK;
  }

  private forget(connections: CipConnection[]): void {
    for (const { triad } of connections) this.registry.triads.delete(triad);
  }

  /** A controller closes the socket when its last connection has timed out. */
  private watchIdleness(): void {
    const timeouts = this.open.map(({ timeoutMs }) => timeoutMs);
    this.link.closeWhenIdle(timeouts.length ? Math.max(...timeouts) : undefined);
  }
}

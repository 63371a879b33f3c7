// A CIP request, and the header of its reply.

import type { Block } from "../../../core/bytes/copy.ts";
import { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "./codes.ts";
import { ABSENT, CLASS, INSTANCE, PathReader } from "./path.ts";

/** Service, a reserved byte, general status, and the count of extended words. */
export const REPLY_HEADER_BYTES = 4;

/** One of these is aimed at request after request, so that none is allocated. */
export class Message {
  service = 0;
  /** Both ABSENT where the path starts with a name. */
  classId = ABSENT;
  instance = ABSENT;
  /** What follows the class and the instance. */
  readonly path = new PathReader();
  readonly data = new ByteReader(Buffer.alloc(0));
  /** How many bytes of data the reply has room for. */
  room = 0;

  /** Reads the service and the path, and says if they were there. */
  aim(block: Block, start: number, end: number): codes.Status {
    this.service = start < end ? block.view.getUint8(start) : 0;
    this.classId = this.instance = ABSENT;
    if (end - start < 2) return codes.NOT_ENOUGH_DATA;
    const pathEnd = start + 2 + 2 * block.view.getUint8(start + 1);
    if (pathEnd > end) return codes.PATH_SIZE_INVALID;
    this.data.aim(block, pathEnd, end);
    this.classId = this.path.aim(block, start + 2, pathEnd).take(CLASS);
    if (this.classId !== ABSENT) this.instance = this.path.take(INSTANCE);
    return codes.OK;
  }

  is(service: number, classId: number): boolean {
    return this.service === service && this.classId === classId && this.instance === 1;
  }
}

export function writeReplyHeader(
  out: ByteWriter,
  service: number,
  status: codes.Status,
  secondWord?: number,
): ByteWriter {
  out.u16le(service | codes.REPLY_FLAG).u8(codes.generalStatusOf(status));
  if (status < 0x100) return out.u8(0);
  if (secondWord === undefined) return out.u8(1).u16le(status);
  return out.u8(2).u16le(status).u16le(secondWord);
}

/** Completes the reply whose header was reserved at `start`. A refusal loses its data. */
export function finishReply(
  out: ByteWriter,
  start: number,
  service: number,
  status: codes.Status,
): void {
  const hasData =
    status === codes.OK ||
    status === codes.PARTIAL_TRANSFER ||
    status === codes.EMBEDDED_SERVICE_ERROR ||
    status === codes.ATTRIBUTE_LIST_ERROR;
  if (hasData) out.view.setUint32(start, service | codes.REPLY_FLAG | (status << 16), true);
  else {
    out.length = start;
    writeReplyHeader(out, service, status);
  }
}

/** The table of a Multiple Service packet: where its part `index` starts, or for the last + 1, ends. */
export function partOffset(block: Block, table: number, end: number, index: number): number {
  const { view } = block;
  const isPast = index === view.getUint16(table, true);
  return isPast ? end : table + view.getUint16(table + 2 + 2 * index, true);
}

/** How many parts a Multiple Service packet has, or 0 if its table is unsound. */
export function countParts({ block, position, end }: ByteReader): number {
  const count = end - position < 2 ? 0 : block.view.getUint16(position, true);
  let previous = position + 2 + 2 * count;
  if (previous > end) return 0;
  for (let index = 0; index <= count; index++) {
    const offset = partOffset(block, position, end, index);
    if (offset < previous) return 0;
    previous = offset;
  }
  return count;
}

/** Narrows an Unconnected Send's data to its message, and aims `route` at its route. */
export function openUnconnectedSend(data: ByteReader, route: ByteReader): boolean {
  const { block, position, end } = data;
  if (data.remaining < 4) return false;
  const start = position + 4;
  const size = block.view.getUint16(position + 2, true);
  const routeStart = start + size + (size & 1) + 2;
  if (routeStart > end) return false;
  const routeEnd = routeStart + 2 * block.view.getUint8(routeStart - 2);
  if (routeEnd > end) return false;
  route.aim(block, routeStart, routeEnd);
  data.aim(block, start, start + size);
  return true;
}

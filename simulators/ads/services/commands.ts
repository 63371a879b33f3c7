// From a command's data to its reply's: the result, any fixed fields, and what was read.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Injected } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import type { Subscriptions } from "../notifications/subscriptions.ts";
import { read, readWrite, write } from "./access.ts";
import { Runtime } from "./runtime.ts";
import { type Service, STATE_BYTES } from "./service.ts";
import { ADD_NOTIFICATION_BYTES, SumItems } from "./sum-items.ts";

/** By command: the fields after the result, which a refusal keeps as zeros. */
const FIXED_REPLY_BYTES = [0, 20, 4, 0, STATE_BYTES, 0, 4, 0, 0, 4];
/** Groups that a symbol's entry reports, and that work only by handle or name. */
const INDIRECT_GROUPS = [
  codes.THROUGH_POINTER,
  codes.THROUGH_REFERENCE,
  codes.BIT_THROUGH_POINTER,
  codes.BIT_THROUGH_REFERENCE,
];

/** What commands need of the connection that they came on. */
export interface Caller {
  readonly subscriptions: Subscriptions;
  /** The request's target and source, as they are in its header. */
  addresses(): Buffer;
  control(service: Service, state: number): codes.Result;
}

export function answer(
  caller: Caller,
  service: Service,
  command: number,
  data: ByteReader,
  out: ByteWriter,
  injected: Injected | undefined,
): void {
  const start = out.reserve(4);
  const refusal = injected && refusalOf(command, data, injected);
  const result = refusal ?? execute(caller, service, command, data, out, injected);
  if (result !== codes.OK) {
    out.length = start + 4;
    out.zeros(FIXED_REPLY_BYTES[command] ?? 0);
  } else if (command === codes.READ || command === codes.READ_WRITE) {
    out.view.setUint32(start + 4, out.length - start - 8, true);
  }
  out.view.setUint32(start, result, true);
}

/** The code that refuses the request as a whole. A sum carries its items' codes instead. */
export function refusalOf(
  command: number,
  data: ByteReader,
  { whole, items }: Injected,
): number | undefined {
  const isReadWrite = command === codes.READ_WRITE && data.remaining >= 4;
  const isSum = isReadWrite && codes.isSum(data.block.view.getUint32(data.position, true));
  return whole ?? (isSum ? undefined : items[0]);
}

function execute(
  caller: Caller,
  service: Service,
  command: number,
  data: ByteReader,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Result {
  switch (command) {
    case codes.READ:
      if (data.remaining !== 12) return codes.INVALID_SIZE;
      out.reserve(4);
      return read(service, data.u32le(), data.u32le(), data.u32le(), out);
    case codes.WRITE:
      if (!announcesItsData(data, 12)) return codes.INVALID_SIZE;
      return executeItem(caller, service, command, data, data, out);
    case codes.READ_WRITE: {
      if (!announcesItsData(data, 16)) return codes.INVALID_SIZE;
      out.reserve(4);
      if (!codes.isSum(data.block.view.getUint32(data.position, true))) {
        return executeItem(caller, service, command, data, data, out);
      }
      return service instanceof Runtime
        ? executeSum(caller, service, data, out, injected)
        : codes.NOT_SUPPORTED;
    }
    case codes.ADD_NOTIFICATION:
    case codes.DELETE_NOTIFICATION:
      if (data.remaining !== (command === codes.ADD_NOTIFICATION ? ADD_NOTIFICATION_BYTES : 4)) {
        return codes.INVALID_SIZE;
      }
      return executeItem(caller, service, command, data, data, out);
    case codes.READ_DEVICE_INFO:
      out.append(service.deviceInfo);
      return codes.OK;
    case codes.READ_STATE:
      out.copy(service.status, 0, STATE_BYTES);
      return codes.OK;
    case codes.WRITE_CONTROL:
      return announcesItsData(data, 8) ? caller.control(service, data.u16le()) : codes.INVALID_SIZE;
    default:
      return codes.NOT_SUPPORTED;
  }
}

/** Whether the last of the fixed fields is the length of what follows them. */
function announcesItsData({ block, position, remaining }: ByteReader, fixedBytes: number): boolean {
  if (remaining < fixedBytes) return false;
  return block.view.getUint32(position + fixedBytes - 4, true) === remaining - fixedBytes;
}

/** Outside a sum, `fields` and `data` are one reader. */
function executeItem(
  caller: Caller,
  service: Service,
  command: number,
  fields: ByteReader,
  data: ByteReader,
  out: ByteWriter,
): codes.Result {
  if (command === codes.DELETE_NOTIFICATION)
    return caller.subscriptions.delete(service, fields.u32le());
  const group = fields.u32le();
  const offset = fields.u32le();
  const length = fields.u32le();
  if (command === codes.READ) {
    const result = read(service, group, offset, length, out);
    return result !== codes.OK && INDIRECT_GROUPS.includes(group) ? codes.INVALID_GROUP : result;
  }
  if (command === codes.WRITE) return write(service, group, offset, data);
  if (command === codes.READ_WRITE) {
    fields.skip(4);
    return readWrite(service, group, offset, length, data, out);
  }
  const [mode, maxDelay, cycle] = [fields.u32le(), fields.u32le(), fields.u32le()];
  const request = { group, offset, length, mode, maxDelay, cycle };
  return caller.subscriptions.add(service, caller.addresses(), request, out);
}

function executeSum(
  caller: Caller,
  runtime: Runtime,
  data: ByteReader,
  out: ByteWriter,
  injected: Injected | undefined,
): codes.Result {
  const [group, offset, readLength] = [data.u32le(), data.u32le(), data.u32le()];
  data.skip(4);
  const items = new SumItems(group, offset, data);
  const { count, resultBytes, kind } = items;
  if (count < 1 || count > runtime.settings.limits.sumItems) return codes.INVALID_PARAMETER;
  if (!items.isWhole()) return codes.INVALID_SIZE;
  const room = Math.min(readLength, codes.MAX_DATA_BYTES);
  if (count * resultBytes + (kind.isSlotted ? items.totalLength() : 0) > room)
    return codes.INVALID_SIZE;
  const start = out.reserve(count * resultBytes);
  for (let index = 0; index < count; index++) {
    const dataAt = out.length;
    items.next();
    const result =
      injected?.items[index] ??
      executeItem(caller, runtime, kind.command, items.fields, items.data, out);
    if (result !== codes.OK) out.length = dataAt;
    let second = out.length - dataAt;
    if (kind.command === codes.ADD_NOTIFICATION && result === codes.OK) {
      second = out.view.getUint32(dataAt, true);
      out.length = dataAt;
    }
    if (kind.isSlotted && second < items.readLength()) out.zeros(items.readLength() - second);
    if (out.length - start > room) return codes.INVALID_SIZE;
    if (resultBytes === 0 && result !== codes.OK) return result;
    if (resultBytes >= 4) out.view.setUint32(start + index * resultBytes, result, true);
    if (resultBytes === 8) out.view.setUint32(start + index * resultBytes + 4, second, true);
  }
  return codes.OK;
}

// Read, Write and ReadWrite, alone or as the items of a sum. Each appends only its data.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import { appendAddress, appendSymbol, appendType } from "../symbols/entries.ts";
import { MAX_PATH_LENGTH } from "../symbols/path.ts";
import { TICKS_IN_MS } from "../symbols/system-info.ts";
import { bytesIn, type Region } from "../symbols/variable.ts";
import { sizeOf } from "../types/plc-type.ts";
import { fromCodePage, toCodePage } from "../types/text.ts";
import { Runtime, startOf } from "./runtime.ts";
import type { Service } from "./service.ts";

const HANDLE_BYTES = 4;
const TASK_CYCLE_OFFSET = 0x101;

export function read(
  service: Service,
  group: number,
  offset: number,
  length: number,
  out: ByteWriter,
): codes.Result {
  const region = service.locate(group, offset, length);
  if (region === codes.NOT_SUPPORTED && service instanceof Runtime) {
    return readTable(service, group, offset, length, out);
  }
  return readRegion(region, out);
}

/** Takes all that remains of `data`. A variable keeps whatever a shorter write leaves out. */
export function write(
  service: Service,
  group: number,
  offset: number,
  data: ByteReader,
): codes.Result {
  const length = data.remaining;
  if (group === codes.RELEASE_HANDLE && service instanceof Runtime) {
    if (length !== HANDLE_BYTES) return codes.INVALID_SIZE;
    return service.handles.release(data.u32le()) ? codes.OK : codes.SYMBOL_VERSION_INVALID;
  }
  const region = service.locate(group, offset, length);
  if (typeof region === "number") return region;
  const { space, start, end } = region;
  if (space === service.status || space.readOnlyTags.touches(start, end))
    return codes.INVALID_ACCESS;
  if (length > bytesIn(region)) return codes.INVALID_SIZE;
  if (length > 0) space.writeBits(start, end - start, data.block, data.position);
  return codes.OK;
}

export function readWrite(
  service: Service,
  group: number,
  offset: number,
  length: number,
  data: ByteReader,
  out: ByteWriter,
): codes.Result {
  if (!(service instanceof Runtime)) return codes.NOT_SUPPORTED;
  const start = out.length;
  switch (group) {
    case codes.VALUE_BY_NAME:
      return readRegion(startOf(service.find(nameIn(data)), length), out);
    case codes.HANDLE_BY_NAME:
      return getHandle(service, nameIn(data), length, out);
    case codes.VALUE_BY_HANDLE: {
      const target = service.handles.get(offset);
      if (!target) return codes.SYMBOL_VERSION_INVALID;
      const current = target.variable.through ? service.findForHandle(target.name) : target;
      if (typeof current === "number") return current;
      return current.call?.(data, length, out) ?? codes.INVALID_ACCESS;
    }
    case codes.ADDRESS_BY_NAME:
    case codes.SYMBOL_BY_NAME: {
      const variable = service.find(nameIn(data));
      if (typeof variable === "number") return variable;
      if (group === codes.ADDRESS_BY_NAME) appendAddress(out, variable);
      else appendSymbol(out, variable, service.platform);
      break;
    }
    case codes.TYPE_BY_NAME: {
      const type = service.typeNamed(nameIn(data));
      if (!type) return codes.SYMBOL_NOT_FOUND;
      appendType(out, type, service.platform);
      break;
    }
    default:
      return codes.NOT_SUPPORTED;
  }
  return out.length - start > length ? codes.INVALID_SIZE : codes.OK;
}

/** With or without its terminator. One that is too long is cut where it still finds nothing. */
export function nameIn(data: ByteReader): string {
  return fromCodePage(data.bytes(Math.min(data.remaining, MAX_PATH_LENGTH + 1)));
}

function readRegion(region: Region | codes.Result, out: ByteWriter): codes.Result {
  if (typeof region === "number") return region;
  const { space, start, end } = region;
  if (end - start > codes.MAX_DATA_BYTES * 8) return codes.INVALID_SIZE;
  if (end - start === 1) space.readBits(start, 1, out);
  else space.read(start >>> 3, (end - start) >>> 3, out);
  return codes.OK;
}

function readTable(
  runtime: Runtime,
  group: number,
  offset: number,
  length: number,
  out: ByteWriter,
): codes.Result {
  const isSummary = group === codes.UPLOAD_INFO;
  const table = isSummary
    ? runtime.upload().info.subarray(0, length)
    : tableAt(runtime, group, offset);
  if (!table) return codes.NOT_SUPPORTED;
  if (table.length > length) return codes.INVALID_SIZE;
  out.append(table);
  return codes.OK;
}

function tableAt(runtime: Runtime, group: number, offset: number): Buffer | undefined {
  if (group === codes.SYMBOL_UPLOAD) return runtime.upload().symbols;
  if (group === codes.TYPE_UPLOAD) return runtime.upload().types;
  if (group === codes.SYMBOL_UPLOAD_SIZE) return runtime.upload().info.subarray(0, 8);
  let number = offset === 0 ? runtime.memory.areas.get(group - codes.AREA_SIZE)?.size : undefined;
  if (group === codes.TASK_DATA && offset === TASK_CYCLE_OFFSET) {
    number = Math.round(runtime.settings.taskCycle * TICKS_IN_MS);
  }
  return number === undefined ? undefined : new ByteWriter(4).u32le(number).bytes;
}

/** A client that leaves room also gets the size and the type's name. */
function getHandle(runtime: Runtime, name: string, length: number, out: ByteWriter): codes.Result {
  if (length < HANDLE_BYTES) return codes.INVALID_SIZE;
  const target = runtime.findForHandle(name);
  if (typeof target === "number") return target;
  const handle = runtime.handles.acquire(target);
  if (handle === undefined) return codes.NO_MEMORY;
  const start = out.length;
  const { type } = target.variable;
  const typeName = toCodePage(type.name);
  out.u32le(handle).u32le(sizeOf(type)).u32le(0).u16le(typeName.length).append(typeName).u8(0);
  if (out.length - start > length) out.length = start + HANDLE_BYTES;
  return codes.OK;
}

// Read, write, their fragmented forms, and read-modify-write.

import { blockOf } from "../../../core/bytes/copy.ts";
import type { ByteReader } from "../../../core/bytes/reader.ts";
import { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Area } from "../../../core/tags/area.ts";
import * as enip from "../enip/codes.ts";
import type { Message } from "../enip/message.ts";
import * as codes from "./codes.ts";
import type { LogixProgram } from "./program.ts";
import { type LogixSymbol, NO_ACCESS } from "./scope.ts";
import { NO_BIT } from "./shape.ts";
import { packStrings, unpackStrings } from "./short-strings.ts";
import type { Target } from "./target.ts";
import { Transfer } from "./transfer.ts";

const transfer = new Transfer();
const scratch = new ByteWriter(8);

/** `target` has entered the message's path. */
export function serveTag(
  program: LogixProgram,
  target: Target,
  { service, path, data, room }: Message,
  out: ByteWriter,
): enip.Status {
  const found = target.follow(program, path);
  if (found !== enip.OK) return found;
  const isRead = service === codes.READ_TAG || service === codes.READ_FRAGMENT;
  if (!isRead && !codes.TAG_SERVICES[service]) return enip.SERVICE_NOT_SUPPORTED;
  const symbol = target.symbol as LogixSymbol;
  if (symbol.access === NO_ACCESS) return enip.PRIVILEGE_VIOLATION;
  const status = transfer.parse(service, target, data);
  if (status !== enip.OK) return status;
  const { memory } = program;
  if (isRead) return read(memory, target, room, out);
  if (symbol.isSafety) return enip.SAFETY_LOCKED;
  return service === codes.READ_MODIFY_WRITE
    ? modify(memory, target, data)
    : write(memory, target, data);
}

function read(memory: Area, target: Target, room: number, out: ByteWriter): enip.Status {
  const { element, offset, bit } = target;
  const { template, code } = element;
  const space = room - (template ? 4 : 2);
  if (code === codes.SHORT_STRING) return readShortStrings(memory, target, space, out);
  // A fragment never ends inside an atomic value.
  const grain = template ? (element.bytes & 7 ? 4 : 8) : element.bytes;
  const isWhole = transfer.length <= space;
  const length = isWhole ? transfer.length : space - (space % grain);
  if (length <= 0) return enip.PARTIAL_TRANSFER;
  out.u16le(code);
  if (template) out.u16le(template.handle);
  if (bit === NO_BIT) memory.read(offset + transfer.skipped, length, out);
  else memory.readBits(offset * 8 + bit, 1, out);
  return isWhole ? enip.OK : enip.PARTIAL_TRANSFER;
}

function readShortStrings(
  memory: Area,
  { element, offset }: Target,
  space: number,
  out: ByteWriter,
): enip.Status {
  const stored = new ByteWriter();
  memory.read(offset, transfer.count * element.bytes, stored);
  const rest = packStrings(stored, element.bytes).subarray(transfer.skipped);
  if (rest.length === 0) return enip.OFFSET_PAST_END;
  if (space > 0) out.u16le(element.code).append(rest.subarray(0, space));
  return rest.length <= space ? enip.OK : enip.PARTIAL_TRANSFER;
}

function write(memory: Area, { element, offset, bit }: Target, data: ByteReader): enip.Status {
  const start = (offset + transfer.skipped) * 8 + Math.max(0, bit);
  const bits = bit === NO_BIT ? transfer.length * 8 : 1;
  if (memory.readOnlyTags.touches(start, start + bits)) return enip.PRIVILEGE_VIOLATION;
  if (bit !== NO_BIT) {
    scratch.bytes[0] = data.u8() ? 1 : 0;
    memory.writeBits(start, 1, scratch, 0);
  } else if (element.code === codes.SHORT_STRING) {
    // An offset on the wire says nothing of a place in memory.
    if (transfer.skipped) return enip.OFFSET_PAST_END;
    const stored = unpackStrings(data, transfer.count, element.bytes);
    if (!stored) return enip.TOO_MUCH_DATA;
    memory.writeBits(start, bits, blockOf(stored), 0);
  } else memory.writeBits(start, bits, data.block, data.position);
  return enip.OK;
}

function modify(memory: Area, { offset }: Target, data: ByteReader): enip.Status {
  const { length } = transfer;
  const [start, end] = [offset * 8, (offset + length) * 8];
  if (memory.readOnlyTags.touches(start, end)) return enip.PRIVILEGE_VIOLATION;
  const masks = data.block.view;
  memory.refresh(start, end);
  for (let index = 0; index < length; index++) {
    const [or, and] = [
      masks.getUint8(data.position + index),
      masks.getUint8(data.position + length + index),
    ];
    scratch.bytes[index] = (memory.view.getUint8(offset + index) | or) & and;
  }
  memory.write(offset, length, scratch, 0);
  return enip.OK;
}

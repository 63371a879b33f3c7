// Unit, PDU, CRC. A line marks a frame's end with 3.5 characters of silence, which neither a
// socket nor a USB adapter preserves, so the end is worked out from the function code.

import { crc16 } from "../../../core/bytes/crc16.ts";
import { type ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { type Injected, NEED_MORE, type Wire } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import { describeMessage } from "../describe.ts";
import { RETURN_QUERY_DATA } from "../functions/diagnostics.ts";
import { READ_DEVICE_IDENTIFICATION } from "../functions/identification.ts";
import type { ModbusProgram } from "../program.ts";
import type { Server } from "../server.ts";

const CRC_BYTES = 2;
const CRC_START = 0xffff;
const MIN_FRAME_BYTES = 4;
/** A read, or a write of one value. */
const COMMON_FRAME_BYTES = 8;
const MAX_FRAME_BYTES = 268;

/** By function: the bytes up to the CRC or the data, and whether the last of them counts the data. */
const SHAPES: Record<number, { header: number; isCounted?: boolean }> = {
  [codes.READ_COILS]: { header: 6 },
  [codes.READ_DISCRETE_INPUTS]: { header: 6 },
  [codes.READ_HOLDING_REGISTERS]: { header: 6 },
  [codes.READ_INPUT_REGISTERS]: { header: 6 },
  [codes.WRITE_SINGLE_COIL]: { header: 6 },
  [codes.WRITE_SINGLE_REGISTER]: { header: 6 },
  [codes.READ_EXCEPTION_STATUS]: { header: 2 },
  [codes.DIAGNOSTICS]: { header: 6 },
  [codes.GET_COMM_EVENT_COUNTER]: { header: 2 },
  [codes.GET_COMM_EVENT_LOG]: { header: 2 },
  [codes.WRITE_MULTIPLE_COILS]: { header: 7, isCounted: true },
  [codes.WRITE_MULTIPLE_REGISTERS]: { header: 7, isCounted: true },
  [codes.REPORT_SERVER_ID]: { header: 2 },
  [codes.READ_FILE_RECORD]: { header: 3, isCounted: true },
  [codes.WRITE_FILE_RECORD]: { header: 3, isCounted: true },
  [codes.MASK_WRITE_REGISTER]: { header: 8 },
  [codes.READ_WRITE_MULTIPLE_REGISTERS]: { header: 11, isCounted: true },
  [codes.READ_FIFO_QUEUE]: { header: 4 },
  [codes.ENCAPSULATED_INTERFACE]: { header: 5 },
};

export function rtuWire(server: Server): Wire<ModbusProgram> {
  function respond(frame: ByteReader, out: ByteWriter, injected: Injected | undefined): undefined {
    if (!hasGoodCrc(frame.block.bytes, frame.position, frame.end)) {
      server.program.bus.checksumErrors++;
      return;
    }
    frame.end -= CRC_BYTES;
    const start = out.length;
    const unitId = frame.u8();
    if (server.answerOnLine(unitId, frame, out.u8(unitId), injected)) {
      out.u16le(crc16(out.bytes, start, out.length, CRC_START));
    } else out.length = start;
  }
  return {
    maxFrameBytes: MAX_FRAME_BYTES,
    silenceMs: 250,
    capturePort: 5020,
    open: () => ({ frameSize, respond }),
    describe({ program, request, reply }) {
      if (!hasGoodCrc(request, 0, request.length)) throw new MalformedFrame("bad CRC");
      return describeMessage(program, request.subarray(0, -CRC_BYTES), reply, true);
    },
  };
}

/** After a bad CRC nothing tells where the next frame starts, so all that has arrived goes with it. */
function frameSize(input: Buffer, start: number, end: number): number {
  if (end - start < MIN_FRAME_BYTES) return NEED_MORE;
  const shape = SHAPES[input[start + 1] as number];
  if (!shape || hasOpenLength(input, start)) return sizeByCrc(input, start, end);
  if (end - start < shape.header) return NEED_MORE;
  const size =
    shape.header + (shape.isCounted ? (input[start + shape.header - 1] as number) : 0) + CRC_BYTES;
  if (end - start < size) return sizeBeforeRetry(input, start, end);
  return hasGoodCrc(input, start, start + size) ? size : Math.min(end - start, MAX_FRAME_BYTES);
}

/** A client that polls faster than the silence gets out of a broken frame this way. */
function sizeBeforeRetry(input: Buffer, start: number, end: number): number {
  const retry = end - COMMON_FRAME_BYTES;
  const isCommon =
    retry > start && SHAPES[input[retry + 1] as number]?.header === COMMON_FRAME_BYTES - CRC_BYTES;
  return isCommon && hasGoodCrc(input, retry, end) ? retry - start : NEED_MORE;
}

function hasOpenLength(input: Buffer, start: number): boolean {
  if (input[start + 1] === codes.DIAGNOSTICS)
    return input.readUInt16BE(start + 2) === RETURN_QUERY_DATA;
  return (
    input[start + 1] === codes.ENCAPSULATED_INTERFACE &&
    input[start + 2] !== READ_DEVICE_IDENTIFICATION
  );
}

/** The shortest frame whose CRC is right. */
function sizeByCrc(input: Buffer, start: number, end: number): number {
  const most = Math.min(end - start, MAX_FRAME_BYTES);
  // A diagnostic's data comes in words, and an odd length would fit one frame in 256 by chance.
  const stride = input[start + 1] === codes.DIAGNOSTICS ? 2 : 1;
  let crc = crc16(input, start, start + MIN_FRAME_BYTES - stride, CRC_START);
  for (let size = MIN_FRAME_BYTES; size <= most; size += stride) {
    crc = crc16(input, start + size - stride, start + size, crc);
    // A CRC that ends in 00 also looks right without its last byte.
    if (crc === 0) return size + 1 === most && input[start + size] === 0 ? most : size;
  }
  return most === MAX_FRAME_BYTES ? most : NEED_MORE;
}

/** The CRC of a frame with its own CRC on the end is zero. */
function hasGoodCrc(bytes: Buffer, start: number, end: number): boolean {
  return end - start >= MIN_FRAME_BYTES && crc16(bytes, start, end, CRC_START) === 0;
}

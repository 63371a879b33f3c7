// A colon, then unit, PDU and LRC in hex, then CR LF.

import { ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import { type Injected, NEED_MORE, type Wire } from "../../../core/wire.ts";
import { describeMessage } from "../describe.ts";
import type { ModbusProgram } from "../program.ts";
import type { Server } from "../server.ts";

const COLON = 0x3a;
const MAX_FRAME_BYTES = 540;
const FRAME = /^:((?:[\dA-Fa-f]{2}){3,})\r.$/s;

export function asciiWire(server: Server): Wire<ModbusProgram> {
  /** A colon always starts a new frame, so whatever came before it ends there. */
  function frameSize(input: Buffer, start: number, end: number): number {
    const most = Math.min(end - start, MAX_FRAME_BYTES);
    for (let size = 1; size < most; size++) {
      const byte = input[start + size];
      if (byte === server.program.bus.asciiDelimiter && input[start + size - 1] === 0x0d)
        return size + 1;
      if (byte === COLON) return size;
    }
    return most === MAX_FRAME_BYTES ? most : NEED_MORE;
  }

  function respond(frame: ByteReader, out: ByteWriter, injected: Injected | undefined): undefined {
    const message = decode(frame.bytes(frame.remaining));
    if (!message) {
      server.program.bus.checksumErrors++;
      return;
    }
    const start = out.length;
    const pdu = new ByteReader(message);
    const unitId = pdu.u8();
    const isAnswered = server.answerOnLine(unitId, pdu, out.u8(unitId), injected);
    const reply = out.takeFrom(start);
    if (isAnswered) out.append(encode(reply));
  }

  return {
    maxFrameBytes: MAX_FRAME_BYTES,
    silenceMs: 1000,
    capturePort: 5020,
    open: () => ({ frameSize, respond }),
    describe({ program, request, reply }) {
      const message = decode(request);
      if (!message) throw new MalformedFrame("bad LRC");
      return describeMessage(program, message, decode(reply) ?? Buffer.alloc(0), true);
    },
  };
}

/** Unit and PDU, or undefined for a damaged frame. */
function decode(frame: Buffer): Buffer | undefined {
  const hex = FRAME.exec(frame.toString("latin1"))?.[1];
  const bytes = hex === undefined ? undefined : Buffer.from(hex, "hex");
  return bytes && lrc(bytes) === 0 ? bytes.subarray(0, -1) : undefined;
}

function encode(message: Buffer): Buffer {
  const hex = Buffer.concat([message, Buffer.of(lrc(message))]).toString("hex");
  return Buffer.from(`:${hex.toUpperCase()}\r\n`, "latin1");
}

function lrc(bytes: Buffer): number {
  return -bytes.reduce((sum, byte) => sum + byte, 0) & 0xff;
}

// One socket, from its open request to its close.

import type { ByteReader } from "../../core/bytes/reader.ts";
import type { ByteWriter } from "../../core/bytes/writer.ts";
import { type Injected, type Link, NEED_MORE, NOT_A_FRAME, type Session } from "../../core/wire.ts";
import * as codes from "./codes.ts";
import {
  DIRECTION_AT,
  HEADER_BYTES,
  KIND_AT,
  LENGTH_AT,
  MAGIC_BYTE,
  sealFrame,
  VERSION_AT,
  writeRejection,
} from "./frame.ts";
import { writeGreeting } from "./greeting.ts";
import type { Server } from "./server.ts";

/** The code with which a 31i turned a sixth client away. */
const TOO_MANY_CLIENTS = 2;

export class FocasSession implements Session {
  private readonly server: Server;
  private readonly link: Link;
  /** Which of its client's two sockets this is, while it is open. */
  private socket: number | undefined;
  private wasOpened = false;

  constructor(server: Server, link: Link) {
    this.server = server;
    this.link = link;
  }

  frameSize(input: Buffer, start: number, end: number): number {
    for (let at = start; at < end && at < start + VERSION_AT; at++) {
      if (input[at] !== MAGIC_BYTE) return NOT_A_FRAME;
    }
    if (end - start < HEADER_BYTES) return NEED_MORE;
    if (input[start + DIRECTION_AT] !== codes.REQUEST) return NOT_A_FRAME;
    const at = start + LENGTH_AT;
    return HEADER_BYTES + (((input[at] as number) << 8) | (input[at + 1] as number));
  }

  respond(frame: ByteReader, out: ByteWriter, injected: Injected | undefined): undefined {
    const kind = frame.block.view.getUint8(frame.skip(HEADER_BYTES) + KIND_AT);
    if (kind === codes.COMMANDS && this.socket === codes.COMMAND_SOCKET) {
      this.server.answer(frame, out, injected);
    } else if (this.isInTurn(kind)) this.answerOwn(kind, frame, out, injected?.whole);
    else this.link.close("reset");
  }

  closed(): void {
    if (this.socket !== undefined) this.server.release(this.socket);
    this.socket = undefined;
  }

  private isInTurn(kind: number): boolean {
    if (kind === codes.OPEN) return !this.wasOpened;
    return kind !== codes.COMMANDS && this.socket !== undefined;
  }

  private answerOwn(
    kind: number,
    body: ByteReader,
    out: ByteWriter,
    injected: number | undefined,
  ): void {
    const { program } = this.server;
    const { frameVersion } = program.model;
    const refusal = injected ?? this.carryOut(kind, body);
    if (refusal !== undefined) {
      writeRejection(out, frameVersion, kind, refusal);
      return;
    }
    const start = out.reserve(HEADER_BYTES);
    if (kind === codes.OPEN) writeGreeting(program, out);
    sealFrame(out, start, frameVersion, kind, codes.REPLY);
  }

  /** Returns the code of a refusal. */
  private carryOut(kind: number, body: ByteReader): number | undefined {
    if (kind === codes.CLOSE) {
      this.closed();
      return undefined;
    }
    if (kind !== codes.OPEN) return codes.EW_FUNC;
    const socket = body.remaining === 2 ? body.u16be() : 0;
    if (socket !== codes.TRANSFER_SOCKET && socket !== codes.COMMAND_SOCKET) {
      return codes.EW_PROTOCOL;
    }
    if (!this.server.admit(socket)) return TOO_MANY_CLIENTS;
    this.socket = socket;
    this.wasOpened = true;
    return undefined;
  }
}

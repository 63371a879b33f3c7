// From a command frame to its answer, and the count of clients that all sockets share.

import type { ByteReader } from "../../core/bytes/reader.ts";
import type { ByteWriter } from "../../core/bytes/writer.ts";
import type { Injected } from "../../core/wire.ts";
import * as codes from "./codes.ts";
import { execute, itemsOf } from "./commands/index.ts";
import {
  countBlocks,
  HEADER_BYTES,
  REPLY_BLOCK_BYTES,
  RequestBlock,
  sealBlock,
  sealFrame,
  writeRejection,
} from "./frame.ts";
import type { FocasProgram } from "./program.ts";

export class Server {
  program: FocasProgram;
  private readonly block = new RequestBlock();
  private transferSockets = 0;
  private commandSockets = 0;

  constructor(program: FocasProgram) {
    this.program = program;
  }

  /** Nothing on the wire pairs a client's two sockets, so a client is one command socket. */
  admit(socket: number): boolean {
    const { clients = Number.POSITIVE_INFINITY } = this.program.settings;
    const isTransfer = socket === codes.TRANSFER_SOCKET;
    if (this.commandSockets >= clients || (isTransfer && this.transferSockets >= clients)) {
      return false;
    }
    this.count(socket, 1);
    return true;
  }

  release(socket: number): void {
    this.count(socket, -1);
  }

  answer(body: ByteReader, out: ByteWriter, injected: Injected | undefined): void {
    const { frameVersion } = this.program.model;
    const start = out.reserve(HEADER_BYTES);
    if (this.answerBlocks(body, out, injected)) {
      sealFrame(out, start, frameVersion, codes.COMMANDS, codes.REPLY);
    } else {
      out.length = start;
      writeRejection(out, frameVersion, codes.COMMANDS, codes.EW_PROTOCOL);
    }
  }

  /** Returns false where the whole frame must be rejected. */
  private answerBlocks(body: ByteReader, out: ByteWriter, injected: Injected | undefined): boolean {
    const { program, block } = this;
    const limit = out.length + program.model.longestBody;
    const count = countBlocks(body);
    out.u16be(count);
    let item = 0;
    for (let index = 0; index < count; index++) {
      block.take(body);
      const start = out.reserve(REPLY_BLOCK_BYTES);
      let refusal: number | undefined;
      if (injected) {
        const first = item;
        item += itemsOf(program, block).length;
        // A block has one status, so any refused item refuses it.
        refusal = injected.items.slice(first, item).find((code) => code !== undefined);
      }
      const outcome = refusal ?? execute(program, block, out);
      if (outcome !== codes.EW_OK) out.length = start + REPLY_BLOCK_BYTES;
      if (outcome === codes.REJECT_FRAME || out.length > limit) return false;
      sealBlock(out, start, block, outcome);
    }
    return count > 0;
  }

  private count(socket: number, change: number): void {
    if (socket === codes.TRANSFER_SOCKET) this.transferSockets += change;
    else this.commandSockets += change;
  }
}

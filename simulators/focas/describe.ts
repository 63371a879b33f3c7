// Says what a request asks for, in the terms of faults and the journal.

import { ByteReader, MalformedFrame } from "../../core/bytes/reader.ts";
import type { Item, Op, Operation } from "../../core/operation.ts";
import type { Frames } from "../../core/wire.ts";
import * as codes from "./codes.ts";
import { COMMANDS, itemsOf, UNKNOWN_COMMAND } from "./commands/index.ts";
import {
  countBlocks,
  DIRECTION_AT,
  HEADER_BYTES,
  KIND_AT,
  REJECTION_CODE_AT,
  RequestBlock,
  replyBlocks,
  STATUS_AT,
} from "./frame.ts";
import type { FocasProgram } from "./program.ts";

export const OPERATIONS: Record<string, readonly Op[]> = {
  open: ["login"],
  close: [],
  ...Object.fromEntries(COMMANDS.map(({ name, op }) => [name, op ? [op] : []])),
  [UNKNOWN_COMMAND]: [],
  /** A frame with blocks of different commands. */
  bundle: ["read", "write"],
};

export function describe({ program, request, reply }: Frames<FocasProgram>): Operation {
  const body = new ByteReader(request);
  const kind = request[body.skip(HEADER_BYTES) + KIND_AT];
  const isRejected = reply[DIRECTION_AT] === codes.REJECTION;
  const error = isRejected ? reply.readInt16BE(REJECTION_CODE_AT) : undefined;
  if (kind === codes.OPEN) {
    return { name: "open", op: "login", items: [], error, details: { socket: request.at(-1) } };
  }
  if (kind === codes.CLOSE) return { name: "close", items: [], error };
  if (kind !== codes.COMMANDS)
    return { name: UNKNOWN_COMMAND, items: [], error, details: { kind } };
  const operation = describeBlocks(program, body, reply);
  return { ...operation, error: error ?? operation.error };
}

function describeBlocks(program: FocasProgram, body: ByteReader, reply: Buffer): Operation {
  const statuses = replyBlocks(reply).map((at) => reply.readInt16BE(at + STATUS_AT) || undefined);
  const blocks = Array.from({ length: countBlocks(body) }, () => new RequestBlock().take(body));
  if (!blocks[0]) throw new MalformedFrame();
  const items = blocks.flatMap((block, index) =>
    itemsOf(program, block).map((item): Item => ({ ...item, error: statuses[index] })),
  );
  const names = [...new Set(items.map(({ name }) => name as string))];
  const ops = items.map(({ op }) => op);
  return {
    name: names.length === 1 ? (names[0] as string) : "bundle",
    op: ops.includes("write") ? "write" : ops.find(Boolean),
    unit: blocks[0].path,
    items,
    error: statuses.includes(undefined) ? undefined : statuses[0],
    details: { commands: names.length > 1 ? names : undefined },
  };
}

// Says what a PCCC command asks for, in the terms of faults and the journal.

import type { Item, Operation } from "../../../core/operation.ts";
import type { Message } from "../enip/message.ts";
import * as codes from "./codes.ts";
import { type Access, parseCommand } from "./command.ts";
import { bitsWritten, dataFrom } from "./execute.ts";
import type { PcccProgram } from "./program.ts";

export function describeCommand(
  program: PcccProgram,
  message: Message,
  reply: Buffer,
): Operation | undefined {
  if (!message.is(codes.EXECUTE_PCCC, codes.PCCC_CLASS)) return undefined;
  const { requester, code, transaction, name, op, accesses } = parseCommand(program, message.data);
  const [, status, , , extended = 0] = reply.subarray(requester.length);
  return {
    name,
    op,
    items: accesses.flatMap(itemsOf),
    error: status === codes.EXTENDED ? (status << 8) | extended : status || undefined,
    details: { command: code >>> 8, function: code & 0xff, transaction },
  };
}

function itemsOf(access: Access): Item[] {
  const { address, file, offset, data } = access;
  if (!file) return [{ address }];
  return bitsWritten(access).map(([start, end]) => ({
    address: end - start === 1 ? `${address}/${start}` : address,
    span: { space: file, start: offset * 8 + start, end: offset * 8 + end },
    data: data && dataFrom(access, start, end).bytes,
  }));
}

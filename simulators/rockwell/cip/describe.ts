// Says what a request to a Logix object asks for.

import type { Item, Operation } from "../../../core/operation.ts";
import { OK } from "../enip/codes.ts";
import type { Message } from "../enip/message.ts";
import { ABSENT, ELEMENT, type PathReader, SYMBOL } from "../enip/path.ts";
import * as codes from "./codes.ts";
import type { LogixProgram } from "./program.ts";
import { NO_BIT } from "./shape.ts";
import { unpackStrings } from "./short-strings.ts";
import { Target } from "./target.ts";
import { Transfer } from "./transfer.ts";

export function describeRequest(
  program: LogixProgram,
  message: Message,
  reply: Buffer,
): Operation | undefined {
  const { service, classId, path } = message;
  if (classId === codes.TEMPLATE_CLASS) {
    const name = service === codes.READ_TEMPLATE ? "read-template" : "get-template";
    return { name, op: "browse", items: [] };
  }
  if (classId !== ABSENT && classId !== codes.SYMBOL_CLASS) return undefined;
  if (service === codes.LIST_TAGS) {
    return {
      name: "list-tags",
      op: "browse",
      items: [],
      details: { program: spell("", path) || undefined },
    };
  }
  const known = codes.TAG_SERVICES[service];
  if (!known) return undefined;
  const named = spell("", path.clone());
  const target = new Target();
  target.enter(program, message);
  const unknown = target.instance === ABSENT ? undefined : `instance ${target.instance}`;
  const root = target.symbol?.address ?? unknown;
  const item: Item = { address: root === undefined ? named : spell(root, path.clone()) };
  const transfer = new Transfer();
  const isSound =
    target.follow(program, path) === OK && transfer.parse(service, target, message.data) === OK;
  if (!isSound) return { ...known, items: [item] };

  const { element, offset, bit } = target;
  const isShort = element.code === codes.SHORT_STRING;
  const start = (offset + (isShort ? 0 : transfer.skipped)) * 8 + Math.max(0, bit);
  let length = isShort ? transfer.count * element.bytes : transfer.length;
  // Only the reply tells how much of a long read this fragment carried.
  const carried = reply.length - (element.template ? 4 : 2);
  if (known.op === "read" && carried > 0 && !isShort) length = Math.min(length, carried);
  item.span = { space: program.memory, start, end: start + (bit === NO_BIT ? length * 8 : 1) };
  if (known.op === "write" && service !== codes.READ_MODIFY_WRITE) {
    const { data } = message;
    if (isShort) item.data = unpackStrings(data, transfer.count, element.bytes);
    else item.data = bit === NO_BIT ? data.bytes(length) : Buffer.of(data.u8() ? 1 : 0);
  }
  return { ...known, items: [item], details: { count: transfer.count, offset: transfer.skipped } };
}

/** The names and indices in `path`, after `root`. */
function spell(root: string, path: PathReader): string {
  let text = root;
  for (let wasIndex = false; path.isAt(SYMBOL) || path.isAt(ELEMENT); path.advance()) {
    const { nameAt, value } = path;
    if (path.isAt(SYMBOL))
      text += (text && ".") + path.block.bytes.toString("latin1", nameAt, nameAt + value);
    else text = wasIndex ? `${text.slice(0, -1)},${value}]` : `${text}[${value}]`;
    wasIndex = path.isAt(ELEMENT);
  }
  return text;
}

// The slow way for an exchange: decoded, shown to the faults, and sent through the outbox.

import { blockOf } from "../bytes/copy.ts";
import type { ByteReader } from "../bytes/reader.ts";
import type { ByteWriter } from "../bytes/writer.ts";
import type { Exchange } from "../faults/fault-kind.ts";
import type { Verdict } from "../faults/fault-set.ts";
import { Reply } from "../faults/reply.ts";
import type { Journal, Marks, Origin } from "../journal/journal.ts";
import type { Logic } from "../tags/logic.ts";
import type { Injected, Session } from "../wire.ts";

/** Lets the session answer, under whatever the faults ordered. Returns its note. */
export function respondUnder(
  exchange: Exchange,
  session: Session,
  frame: ByteReader,
  out: ByteWriter,
  logic: Logic,
): unknown {
  logic.interference = exchange.frozen.length || exchange.lost.length ? exchange : undefined;
  try {
    return session.respond(frame, out, injectedBy(exchange));
  } finally {
    logic.interference = undefined;
  }
}

/** Runs the faults' `after` steps on what the device made, and journals both. */
export function prepareReply(
  journal: Journal,
  origin: Origin,
  frames: { request: Buffer; reply: Buffer; note: unknown },
  verdict: Verdict | undefined,
): Reply {
  const { request, reply: made, note } = frames;
  const faults = verdict?.faults ?? [];
  const reply = new Reply(made);
  const marks: Marks = { faults: faults.map(({ id, kind }) => ({ id, kind: kind.name })) };
  let kept = made;
  if (verdict) {
    const { exchange } = verdict;
    reply.bytes = exchange.isAnswered ? Buffer.from(made) : Buffer.alloc(0);
    reply.ending = exchange.ending;
    for (const { behaviour } of faults) {
      if (reply.bytes.length) behaviour.after?.(reply, exchange);
    }
    if (!reply.bytes.equals(made)) {
      marks.madeSize = made.length;
      kept = Buffer.concat([made, reply.bytes]);
    }
  }
  reply.onSent = () => {
    marks.sentAt = performance.now();
  };
  journal.record(
    origin,
    blockOf(request),
    0,
    request.length,
    blockOf(kept),
    0,
    kept.length,
    note,
    marks,
  );
  return reply;
}

function injectedBy({ wholeError, itemErrors, operation }: Exchange): Injected | undefined {
  if (wholeError === undefined && itemErrors.size === 0) return undefined;
  return { whole: wholeError, items: operation.items.map((item) => itemErrors.get(item)) };
}

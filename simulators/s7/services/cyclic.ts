// Subscriptions: the CPU sends the values again at each interval of the clock.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Cancel } from "../../../core/trigger.ts";
import type { Injected } from "../../../core/wire.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import { appendValues } from "./data-access.ts";
import { appendUserData, type Call, EMPTY, ENVELOPE_BYTES, PUSH, type Result } from "./envelope.ts";
import { VariableList } from "./variables.ts";

/** For each connection. */
const MOST_JOBS = 32;
const TIME_BASES_MS = [100, 1000, 10_000];

const scratch = new ByteWriter();

export interface Subscription {
  variables: VariableList;
  /** 0 where the request gives none that is valid. */
  intervalMs: number;
}

export function parseSubscription(payload: ByteReader): Subscription {
  const items = payload.u16be();
  const intervalMs = (TIME_BASES_MS[payload.u8()] ?? 0) * payload.u8();
  return { variables: new VariableList().parse(payload, items), intervalMs };
}

export function subscribe(
  conversation: Conversation,
  { functionId, sequence, payload }: Call,
  injected: Injected | undefined,
): Result {
  const { cpu, cyclicJobs } = conversation;
  const subscription = parseSubscription(payload);
  if (!cpu.program.allowsPutGet) return codes.NOT_SUPPORTED;
  if (subscription.intervalMs === 0) return codes.INVALID_INTERVAL;
  let id = 1;
  if (functionId === codes.CYCLIC_MODIFY) {
    if (!cyclicJobs.has(sequence)) return codes.CYCLIC_JOB_MISSING;
    id = sequence;
  } else {
    if (cyclicJobs.size >= MOST_JOBS) return codes.TOO_MANY_CYCLIC_JOBS;
    while (cyclicJobs.has(id)) id++;
  }
  const job = new CyclicJob(conversation, functionId, id, subscription);
  const values = job.sample(injected);
  if (!values) return codes.PDU_TOO_LARGE;
  cyclicJobs.get(id)?.();
  cyclicJobs.set(id, job.start());
  return { sequence: id, payload: values };
}

export function unsubscribe({ cyclicJobs }: Conversation, { payload }: Call): Result {
  payload.skip(1);
  const id = payload.u8();
  cyclicJobs.get(id)?.();
  return cyclicJobs.delete(id) ? { sequence: id, payload: EMPTY } : codes.CYCLIC_JOB_MISSING;
}

class CyclicJob {
  private readonly conversation: Conversation;
  private readonly functionId: number;
  private readonly id: number;
  private readonly subscription: Subscription;
  /** What the client last saw of each variable, in a job that sends only changes. */
  private readonly seen: Buffer[] = [];

  constructor(
    conversation: Conversation,
    functionId: number,
    id: number,
    subscription: Subscription,
  ) {
    this.conversation = conversation;
    this.functionId = functionId;
    this.id = id;
    this.subscription = subscription;
  }

  start(): Cancel {
    const { clock } = this.conversation.cpu.context;
    const { intervalMs } = this.subscription;
    const tick = (): void => {
      // First, because a push can end the connection, which cancels the job.
      cancel = clock.at(clock.now() + intervalMs, tick);
      this.push();
    };
    let cancel = clock.at(clock.now() + intervalMs, tick);
    return () => cancel();
  }

  /** Undefined when nothing is new, or the values do not fit a PDU. */
  sample(injected: Injected | undefined): Buffer | undefined {
    const { cpu, pduBytes } = this.conversation;
    const { variables } = this.subscription;
    const sendsAll = this.functionId === codes.CYCLIC_READ;
    let hasNews = sendsAll;
    const isUnchanged = (index: number, bytes: Buffer): boolean => {
      if (this.seen[index]?.equals(bytes)) return true;
      this.seen[index] = Buffer.from(bytes);
      hasNews = true;
      return false;
    };
    scratch.u16be(variables.items);
    const limit = pduBytes - ENVELOPE_BYTES;
    const test = sendsAll ? undefined : isUnchanged;
    const outcome = appendValues(cpu.program, variables, limit, scratch, injected, test);
    const values = scratch.takeFrom(0);
    return outcome === codes.OK && hasNews ? values : undefined;
  }

  private push(): void {
    const { conversation, functionId, id: sequence } = this;
    const values = conversation.cpu.program.allowsPutGet && this.sample(undefined);
    if (!values) return;
    appendUserData({ direction: PUSH, reference: 0, functionId, sequence }, values, scratch);
    conversation.push(scratch.takeFrom(0), this.subscription.variables);
  }
}

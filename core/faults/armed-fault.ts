import { isClient, Matcher } from "../match.ts";
import type { Peer } from "../operation.ts";
import { type RandomStream, randomStream } from "../random.ts";
import type { Tag } from "../tags/tag.ts";
import type { TagTable } from "../tags/tag-table.ts";
import { type Cancel, elapsed, Occasion, type Trigger } from "../trigger.ts";
import type { CheckedFault, FaultDefinition, FaultTarget } from "./definition.ts";
import type { ErrorCodes } from "./error-codes.ts";
import type { Behaviour, FaultedLine, FaultHandle, FaultKind } from "./fault-kind.ts";

/** What faults need of the running simulator. */
export interface FaultHost {
  readonly seed: number;
  faultTarget(): FaultTarget;
  /** The open connections, oldest first. */
  lines(): Iterable<FaultedLine>;
  closePortUntil(end: Trigger): void;
  faultFired(fault: ArmedFault, peer: Peer | undefined): void;
}

export type FaultStatus = FaultDefinition & {
  id: number;
  fired: number;
  /** False once its count is used up or its duration is over. */
  active: boolean;
};

/** One fault's running state: its timing, and what waits on it. */
export class ArmedFault implements FaultHandle {
  readonly id: number;
  readonly kind: FaultKind;
  readonly definition: FaultDefinition;
  readonly matcher: Matcher;
  readonly errors: ErrorCodes;
  readonly behaviour: Behaviour;
  fired = 0;
  isRemoved = false;
  private hasEnded = false;
  private occasions = 0;
  private draws = 0;
  private readonly host: FaultHost;
  private readonly onInactive: () => void;
  private readonly stream: RandomStream;
  private readonly removed = new Occasion();
  private readonly ended = new Occasion();
  private readonly cancelExpiry: Cancel | undefined;

  // A frozen request meets its other faults only later, when they may be gone.
  readonly removal: Trigger = (fire) => (this.isRemoved ? elapsed(0) : this.removed.next)(fire);
  readonly end: Trigger = (fire) => (this.hasEnded ? elapsed(0) : this.ended.next)(fire);

  constructor(
    id: number,
    { kind, definition }: CheckedFault,
    host: FaultHost,
    onInactive: () => void,
  ) {
    this.id = id;
    this.kind = kind;
    this.definition = definition;
    this.host = host;
    this.onInactive = onInactive;
    this.errors = host.faultTarget().simulator.errors;
    this.matcher = new Matcher(definition.match);
    this.stream = randomStream(host.seed, `fault ${id}`);
    const { duration } = definition;
    this.cancelExpiry = duration === undefined ? undefined : elapsed(duration)(() => this.finish());
    this.behaviour = kind.arm(definition, this);
  }

  get isActive(): boolean {
    return !this.hasEnded && this.fired !== this.definition.count;
  }

  status(): FaultStatus {
    return { id: this.id, ...this.definition, fired: this.fired, active: this.isActive };
  }

  fires(peer?: Peer): boolean {
    if (!this.isActive) return false;
    const { skip = 0, every = 1, probability } = this.definition;
    const place = ++this.occasions - skip;
    if (place < 1 || place % every !== 0) return false;
    if (probability !== undefined && this.random() >= probability) return false;
    this.fired++;
    if (!this.isActive) this.onInactive();
    this.host.faultFired(this, peer);
    return true;
  }

  random(): number {
    return this.stream(this.draws++);
  }

  lines(): FaultedLine[] {
    return [...this.host.lines()].filter(({ peer }) =>
      isClient(this.definition.match.client, peer),
    );
  }

  tags(): TagTable {
    return this.host.faultTarget().tags;
  }

  target(): Tag | undefined {
    return this.matcher.tagIn(this.tags());
  }

  closePort(): void {
    this.host.closePortUntil(this.end);
  }

  /** Lets go of everything that it holds back. */
  remove(): void {
    this.isRemoved = true;
    this.finish();
    this.removed.fire();
  }

  private finish(): void {
    this.hasEnded = true;
    this.cancelExpiry?.();
    this.onInactive();
    this.ended.fire();
  }
}

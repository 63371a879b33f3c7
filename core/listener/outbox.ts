import type { Reply } from "../faults/reply.ts";

/** What a reply costs beyond its bytes, so that many small ones count too. */
const OVERHEAD_BYTES = 256;
/** One round writes about this much, so that back-pressure can act between rounds. */
const ROUND_BYTES = 2 ** 20;

export interface OutboxOwner {
  /** Pieces that are ready together. Returns whether the client can take more. */
  deliver(pieces: Buffer[]): boolean;
  /** Called after each round of sending, with the ending that a reply ordered. */
  delivered(ending: Reply["ending"]): void;
}

/** One connection's replies that faults touched, the replies behind those, and pushed frames. */
export class Outbox {
  /** The weight of all that waits here. */
  bytes = 0;
  private queue: Reply[] = [];
  /** Waiting replies that later ones may pass. */
  private readonly aside = new Set<Reply>();
  private readonly owner: OutboxOwner;
  private isScheduled = false;
  private isClientFull = false;

  constructor(owner: OutboxOwner) {
    this.owner = owner;
  }

  add(reply: Reply): void {
    const weight = reply.bytes.length + reply.keptBytes + OVERHEAD_BYTES;
    this.bytes += weight;
    reply.settled.next(() => {
      this.bytes -= weight;
    });
    reply.onUnblocked = () => {
      if (this.aside.delete(reply)) this.queue.push(reply);
      this.schedule();
    };
    if (reply.canBeOvertaken && reply.isBlocked) this.aside.add(reply);
    else this.queue.push(reply);
    this.schedule();
  }

  drained(): void {
    this.isClientFull = false;
    this.schedule();
  }

  /** For a connection about to close: sends what is made and ready, even to a full client. */
  flush(): void {
    this.send(true);
  }

  abandon(): void {
    const waiting = [...this.queue, ...this.aside];
    this.queue = [];
    this.aside.clear();
    for (const reply of waiting) reply.settle();
  }

  /** Deferred, so that all that one read or one tick makes goes out in one write. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      this.owner.delivered(this.isClientFull ? undefined : this.send(false));
    });
  }

  private send(isLast: boolean): Reply["ending"] {
    const pieces: Buffer[] = [];
    let ending: Reply["ending"];
    let finished = 0;
    let size = 0;
    for (let reply = this.queue[0]; reply && !ending; reply = this.queue[finished]) {
      if (isLast ? reply.make : size > ROUND_BYTES) break;
      const piece = reply.takePiece();
      if (!piece) break;
      if (piece.length) pieces.push(piece);
      size += piece.length;
      if (!reply.isSent) continue;
      reply.settle();
      ending = reply.ending;
      finished++;
    }
    this.queue.splice(0, finished);
    if (ending) this.abandon();
    if (pieces.length) this.isClientFull = !this.owner.deliver(pieces);
    if (size > ROUND_BYTES) this.schedule();
    return ending;
  }
}

import type { Reply } from "../faults/reply.ts";

/** What a reply costs beyond its bytes, so that many small ones count too. */
const OVERHEAD_BYTES = 256;

export interface OutboxOwner {
  /** Pieces that are ready together. Returns whether the client can take more. */
  deliver(pieces: Buffer[]): boolean;
  /** Called after each round of sending, with the ending that a fault ordered. */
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
    this.bytes += reply.bytes.length + OVERHEAD_BYTES;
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

  /** Sends what is ready now, even to a client that is full. */
  flush(): void {
    this.isClientFull = false;
    this.sendReady();
  }

  abandon(): void {
    for (const reply of [...this.queue, ...this.aside]) reply.abandon();
    this.queue = [];
    this.aside.clear();
    this.bytes = 0;
  }

  /** Deferred, so that all that one read or one tick makes goes out in one write. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      this.owner.delivered(this.sendReady());
    });
  }

  private sendReady(): Reply["ending"] {
    if (this.isClientFull) return undefined;
    const pieces: Buffer[] = [];
    let ending: Reply["ending"];
    let finished = 0;
    while (finished < this.queue.length && !ending) {
      const reply = this.queue[finished] as Reply;
      const piece = reply.takePiece();
      if (!piece) break;
      if (piece.length) pieces.push(piece);
      if (!reply.isSent) continue;
      reply.onSent?.();
      this.bytes -= reply.bytes.length + OVERHEAD_BYTES;
      ending = reply.ending;
      finished++;
    }
    const sent = this.queue.splice(0, ending ? this.queue.length : finished);
    for (const reply of sent.slice(finished)) reply.abandon();
    if (pieces.length) this.isClientFull = !this.owner.deliver(pieces);
    return ending;
  }
}

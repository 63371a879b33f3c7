import { type Cancel, Occasion, type Trigger } from "../trigger.ts";

/** Cuts a reply into pieces, and spaces them out. */
export interface Pacer {
  /** The most bytes that may go next, when `sent` of `total` have gone. */
  size(sent: number, total: number): number;
  /** What to wait for before those `size` bytes go. */
  pause(sent: number, size: number): Trigger | undefined;
}

/** A reply on its way out, which faults may damage, cut up and keep back. */
export class Reply {
  bytes: Buffer = Buffer.alloc(0);
  /** For a postponed request: serves it, when this reply's turn has come. */
  make: (() => void) | undefined;
  /** The size of that request. */
  keptBytes = 0;
  /** Delays add up. */
  delayMs = 0;
  /** Whether later replies may pass this one while it waits. */
  canBeOvertaken = false;
  /** How the connection ends after these bytes, if it does. */
  ending: "fin" | "reset" | undefined;
  readonly pacers: Pacer[] = [];
  onUnblocked: (() => void) | undefined;
  /** Fires when it has been sent, or never will be. */
  readonly settled = new Occasion();
  isSent = false;
  private readonly blocks = new Set<Cancel>();
  private sent = 0;
  private nextSize: number | undefined;

  get isBlocked(): boolean {
    return this.blocks.size > 0;
  }

  blockUntil(trigger: Trigger): void {
    const cancel = trigger(() => {
      this.blocks.delete(cancel);
      if (!this.isBlocked) this.onUnblocked?.();
    });
    this.blocks.add(cancel);
  }

  /** The bytes that may go now, or undefined while it must wait. */
  takePiece(): Buffer | undefined {
    const { make } = this;
    if (make && !this.isBlocked) {
      this.make = undefined;
      make();
    }
    if (!this.isBlocked && this.nextSize === undefined) this.planPiece();
    if (this.isBlocked) return undefined;
    const piece = this.bytes.subarray(this.sent, this.sent + (this.nextSize as number));
    this.sent += piece.length;
    this.nextSize = undefined;
    this.isSent = this.sent === this.bytes.length;
    return piece;
  }

  settle(): void {
    for (const cancel of this.blocks) cancel();
    this.settled.fire();
  }

  private planPiece(): void {
    const total = this.bytes.length;
    const sizes = this.pacers.map((pacer) => pacer.size(this.sent, total));
    this.nextSize = Math.min(total - this.sent, ...sizes);
    for (const pacer of this.pacers) {
      const pause = pacer.pause(this.sent, this.nextSize);
      if (pause) this.blockUntil(pause);
    }
  }
}

/** A position in a reply, negative from its end, moved to the nearest one that has an effect. */
export function positionIn(length: number, at: number, least = 0): number {
  return Math.max(least, Math.min(at < 0 ? length + at : at, length - 1));
}

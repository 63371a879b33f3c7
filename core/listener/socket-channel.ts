import { writeSync } from "node:fs";
import type { Socket } from "node:net";
import { addToBurst, LONGEST_BURST_WRITE, type Sender, sendBurst } from "./burst.ts";
import type { Accept, Channel, Receiver } from "./channel.ts";
import { takeOver } from "./direct-socket.ts";
import { asInput, sharedInput } from "./shared-input.ts";

/** How long a client gets to read what was sent before our FIN. */
const LINGER_MS = 2000;
const NO_DESCRIPTOR = -1;

/** A TCP, TLS or pipe connection. */
export class SocketChannel implements Channel, Sender {
  /** Writes that the stream has yet to finish: direct ones would pass them. */
  private queuedWrites = 0;
  private readonly descriptor: number = NO_DESCRIPTOR;
  private readonly receiver: Receiver;
  readonly socket: Socket;
  /** The socket beneath any TLS. */
  private readonly transport: Socket;

  constructor(accepted: Socket, secured: Socket | undefined, accept: Accept) {
    const address = accepted.remoteAddress?.replace(/^::ffff:/, "") ?? "pipe";
    const remote = { address, port: accepted.remotePort ?? 0 };
    if (secured) this.socket = secured.on("data", (chunk) => this.receiver.receive(asInput(chunk)));
    else {
      const direct = takeOver(accepted, this.onRead.bind(this));
      this.socket = direct.socket;
      this.descriptor = direct.descriptor;
    }
    this.transport = secured ? accepted : this.socket;
    const dispose = (): void => this.receiver.dispose();
    // Node answers the client's FIN with ours before this turn is over.
    this.socket.on("end", sendBurst);
    this.socket.on("end", dispose).on("error", dispose).on("close", dispose);
    this.socket.on("drain", () => this.receiver.drained());
    this.receiver = accept(this, remote);
  }

  write(bytes: Buffer, length: number): boolean {
    if (length > LONGEST_BURST_WRITE || !this.canWriteDirectly()) {
      sendBurst();
      return this.send(bytes, 0, length);
    }
    addToBurst(this, bytes, length);
    return true;
  }

  send(bytes: Buffer, start: number, length: number): boolean {
    const sent = this.writeDirectly(bytes, start, length);
    if (sent === length) return true;
    this.queuedWrites++;
    const rest = Buffer.from(bytes.subarray(start + sent, start + length));
    return this.socket.write(rest, () => this.queuedWrites--);
  }

  pause(): void {
    this.socket.pause();
  }

  resume(): void {
    this.socket.resume();
  }

  close(how: "fin" | "reset"): void {
    const { socket, transport } = this;
    sendBurst();
    if (how === "reset" && transport.remotePort && !transport.destroyed) {
      transport.resetAndDestroy();
      return;
    }
    // Unread input would turn the FIN into an RST, so reading goes on.
    socket.resume().end();
    const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    socket.on("close", () => clearTimeout(timer));
  }

  private onRead(length: number): boolean {
    sharedInput.length = length;
    this.receiver.receive(sharedInput);
    return true;
  }

  /** A destroyed socket's descriptor may already be somebody else's. */
  private canWriteDirectly(): boolean {
    return this.descriptor !== NO_DESCRIPTOR && this.queuedWrites === 0 && !this.socket.destroyed;
  }

  /** Returns how much the kernel took at once. */
  private writeDirectly(bytes: Buffer, start: number, length: number): number {
    if (!this.canWriteDirectly()) return 0;
    try {
      return writeSync(this.descriptor, bytes, start, length);
    } catch {
      // The kernel's buffer is full or the client is gone; the stream deals with both.
      return 0;
    }
  }
}

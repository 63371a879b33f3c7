import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { hex } from "./hex.ts";

/** A socket for tests that spell out their bytes. */
export class RawClient {
  readonly socket: Socket;
  /** How the other side ended the connection. */
  readonly ended: Promise<"fin" | "reset">;
  /** Received, and not yet taken by `receive`. */
  pending = Buffer.alloc(0);
  private wake: (() => void) | undefined;

  constructor(socket: Socket) {
    this.socket = socket;
    socket.on("data", (chunk) => {
      this.pending = Buffer.concat([this.pending, chunk]);
      this.wake?.();
    });
    socket.on("close", () => this.wake?.());
    this.ended = new Promise((resolve) => {
      socket.on("end", () => resolve("fin")).on("error", () => resolve("reset"));
    });
    onTestFinished(() => void socket.destroy());
  }

  static async open(port: number): Promise<RawClient> {
    const client = new RawClient(connect({ host: "127.0.0.1", port, noDelay: true }));
    await once(client.socket, "connect");
    return client;
  }

  send(bytes: Buffer | string): void {
    this.socket.write(typeof bytes === "string" ? hex(bytes) : bytes);
  }

  async receive(length: number): Promise<Buffer> {
    while (this.pending.length < length) {
      if (this.socket.destroyed)
        throw new Error(`closed after ${this.pending.toString("hex") || "nothing"}`);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const taken = this.pending.subarray(0, length);
    this.pending = this.pending.subarray(length);
    return taken;
  }
}

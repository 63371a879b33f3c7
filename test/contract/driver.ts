import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Client } from "../drivers/subject.ts";
import { ROOT } from "../support/paths.ts";

/** A first answer also waits for the program to load. */
const START_MS = 20_000;

export interface Outcome {
  value?: unknown;
  error?: string;
}

/** An adapter's process. A client that hangs or crashes rejects the call; an error is an outcome. */
export class Driver {
  /** Every value that a subscription has delivered. */
  readonly notified: unknown[] = [];
  isUsable = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly waiting = new Map<number, (outcome: Outcome | Error) => void>();
  private readonly slackMs: number;
  private lastId = 0;
  private timeoutMs = 0;
  private errorOutput = "";

  constructor({ command: [program, ...args], slackMs = 5000 }: Client) {
    this.slackMs = slackMs;
    this.child = spawn(program, args, {
      cwd: ROOT,
      env: { ...process.env, PYTHONPATH: join(ROOT, "test/drivers") },
    });
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (chunk) => {
      this.errorOutput = (this.errorOutput + chunk).slice(-2000);
    });
    createInterface(this.child.stdout).on("line", (line) => {
      const { id, subscription, ...outcome } = JSON.parse(line);
      if (subscription === undefined) this.waiting.get(id)?.(outcome);
      else this.notified.push(outcome.value);
    });
    this.child.on("close", () => {
      this.isUsable = false;
      for (const settle of this.waiting.values()) settle(this.crash());
    });
  }

  call(op: string, request: { timeoutMs?: number; [key: string]: unknown } = {}): Promise<Outcome> {
    if (!this.isUsable) return Promise.reject(this.crash());
    this.timeoutMs = request.timeoutMs ?? this.timeoutMs;
    const id = ++this.lastId;
    const limit = this.timeoutMs + this.slackMs + (id === 1 ? START_MS : 0);
    this.child.stdin.write(`${JSON.stringify({ id, op, ...request })}\n`);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.get(id)(new Error(`the client hung in ${op}`));
        this.kill();
      }, limit);
      this.waiting.set(id, (outcome) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      });
    });
  }

  kill(): void {
    this.isUsable = false;
    this.child.kill("SIGKILL");
  }

  private crash(): Error {
    return new Error(`the client crashed: ${this.errorOutput}`);
  }
}

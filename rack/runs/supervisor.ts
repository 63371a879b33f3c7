// Runs each simulator in its own process. A child exits when its stdin closes, which the
// operating system does for us however this process ends.

import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { packagePath } from "../installation.ts";
import type { Slot } from "./rack-plan.ts";
import type { ReadyLine } from "./ready-line.ts";

const STOP_GRACE_MS = 3000;
const START_LIMIT_MS = 120_000;

export type SimulatorStatus = Omit<ReadyLine, "event"> & {
  name: string;
  profile: string;
  state: "running" | "exited";
  /** An exit code, or a signal's name. */
  exit?: number | string;
};

/** A child that did not start has already said why on stderr. */
export class StartError extends Error {
  readonly exitCode: number;

  constructor(name: string, exit: number | string) {
    super(`${name} did not start`);
    this.exitCode = exit === 2 ? 2 : 1;
  }
}

export class Supervisor {
  statuses: SimulatorStatus[] = [];
  private readonly exits = new Map<ChildProcess, Promise<number | string>>();
  private isStopping = false;

  /** `variables` are `serve` options for every child. `onExit` hears of those that end unasked. */
  async start(
    slots: readonly Slot[],
    variables: Record<string, unknown>,
    onExit: (status: SimulatorStatus) => void,
  ): Promise<void> {
    this.statuses = await Promise.all(slots.map((slot) => this.launch(slot, variables, onExit)));
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    const children = [...this.exits.keys()];
    for (const child of children) child.stdin?.destroy();
    const timer = setTimeout(() => {
      for (const child of children) child.kill("SIGKILL");
    }, STOP_GRACE_MS);
    await Promise.all(this.exits.values());
    clearTimeout(timer);
  }

  private async launch(
    slot: Slot,
    variables: Record<string, unknown>,
    onExit: (status: SimulatorStatus) => void,
  ): Promise<SimulatorStatus> {
    const { name, ...options } = slot;
    const child = spawn(process.execPath, [packagePath("dist/cli.js"), "serve"], {
      env: environmentFor([options, variables, { json: true, exitWithStdin: true }]),
      stdio: ["pipe", "pipe", "inherit"],
      windowsHide: true,
    });
    const exit = new Promise<number | string>((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("exit", (code, signal) => resolve(code ?? String(signal)));
    });
    this.exits.set(child, exit);
    const timer = setTimeout(() => child.kill("SIGKILL"), START_LIMIT_MS);
    const line = await firstLine(child.stdout).finally(() => clearTimeout(timer));
    if (line === undefined) throw new StartError(name, await exit);
    const { event: _event, ...ready } = JSON.parse(line) as ReadyLine;
    const status: SimulatorStatus = { name, profile: slot.profile, ...ready, state: "running" };
    void exit.then((result) => {
      Object.assign(status, { state: "exited", exit: result });
      if (!this.isStopping) onExit(status);
    });
    return status;
  }
}

/** Options travel as variables, which keeps the token out of the process list. Later ones win. */
function environmentFor(options: Record<string, unknown>[]): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SIMRACK_"));
  const own = options
    .flatMap(Object.entries)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [
      `SIMRACK_${key.replace(/[A-Z]/g, "_$&").toUpperCase()}`,
      String(value),
    ]);
  return Object.fromEntries([...inherited, ...own]);
}

async function firstLine(stream: Readable): Promise<string | undefined> {
  for await (const line of createInterface(stream)) return line;
  return undefined;
}

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "./paths.ts";

export interface Launch {
  cwd?: string;
  env?: Record<string, string>;
  /** The runtime; this one by default. */
  node?: string;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Launched {
  child: ChildProcessWithoutNullStreams;
  /** Rejects with what it wrote to stderr if it ends first. */
  nextLine(): Promise<string>;
  stderr(): string;
  finished: Promise<Finished>;
}

/** Runs the built CLI as a user would. */
export function launch(
  args: (string | number)[],
  { cwd, env, node = process.execPath }: Launch = {},
): Launched {
  const child = spawn(node, [CLI, ...args.map(String)], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(() => void child.kill("SIGKILL"));
  return {
    child,
    finished,
    stderr: () => output.stderr,
    async nextLine() {
      const { value, done } = await lines.next();
      if (done) throw new Error((await finished).stderr);
      return value;
    },
  };
}

export function simrack(args: (string | number)[], options?: Launch): Promise<Finished> {
  return launch(args, options).finished;
}

/** `serve` or `up` on free ports, once it is ready. */
export async function launchReady(args: (string | number)[], options?: Launch) {
  const launched = launch([...args, "--port", 0, "--admin-port", 0, "--json"], options);
  return { ...launched, ready: JSON.parse(await launched.nextLine()) };
}

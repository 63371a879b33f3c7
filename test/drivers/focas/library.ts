// A FOCAS library in a child process, where it is free to crash.

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { onTestFinished } from "vitest";
import { PYTHON, ROOT } from "../../support/paths.ts";
import { scratchFolder } from "../../support/scratch.ts";

type Argument = number | Buffer;

export class Library {
  readonly child: ChildProcessByStdio<Writable, Readable, Readable>;
  /** The exit code, or the signal that ended it. */
  readonly ended: Promise<number | string>;
  errorOutput = "";
  handle = 0;
  private readonly lines: AsyncIterator<string>;

  constructor(path: string, env: Record<string, string> = {}) {
    // FANUC's library writes a log in the working folder.
    const options = { cwd: scratchFolder(), env: { ...process.env, ...env } };
    this.child = spawn(PYTHON, [join(ROOT, "test/drivers/focas/caller.py"), path], options);
    this.child.stderr.on("data", (chunk) => {
      this.errorOutput += chunk;
    });
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
    this.ended = once(this.child, "close").then(([code, signal]) => signal ?? code);
    onTestFinished(() => void this.child.kill("SIGKILL"));
  }

  /** Returns the EW_ code, and fills the buffers. */
  async callBare(name: string, ...args: Argument[]): Promise<number> {
    const sent = args.map((arg) => (typeof arg === "number" ? arg : arg.toString("hex")));
    this.child.stdin.write(`${JSON.stringify([name, ...sent])}\n`);
    const { done, value } = await this.lines.next();
    if (done) throw new Error(`${name} ended in ${await this.ended}: ${this.errorOutput}`);
    const [returned, ...buffers] = JSON.parse(value);
    for (const arg of args) if (typeof arg !== "number") arg.write(buffers.shift(), "hex");
    return returned;
  }

  /** With the handle first. */
  call(name: string, ...args: Argument[]): Promise<number> {
    return this.callBare(name, this.handle, ...args);
  }

  async open(port: number, seconds = 8): Promise<number> {
    const handle = Buffer.alloc(2);
    const host = Buffer.from("127.0.0.1\0");
    const returned = await this.callBare("cnc_allclibhndl3", host, port, seconds, handle);
    this.handle = handle.readUInt16LE();
    return returned;
  }
}

export async function load(path: string, env?: Record<string, string>): Promise<Library> {
  const library = new Library(path, env);
  await library.callBare("cnc_startupprocess", 0, Buffer.from("focas.log\0"));
  return library;
}

/** Little-endian fields, each given as `type:value`, where the type is h, i or d; or a count of zeros. */
export function struct(...fields: (`${"h" | "i" | "d"}:${number}` | number | Buffer)[]): Buffer {
  return Buffer.concat(
    fields.map((field) => {
      if (typeof field !== "string") return typeof field === "number" ? Buffer.alloc(field) : field;
      const [type, value] = [field[0], Number(field.slice(2))];
      const Typed = { h: Int16Array, i: Int32Array, d: Float64Array }[type];
      return Buffer.from(Typed.of(value).buffer);
    }),
  );
}

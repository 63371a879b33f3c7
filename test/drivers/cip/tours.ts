// What the interop tests of both simulators share.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import type { RunningSimulator } from "../../../rack/index.ts";
import { Driver } from "../../contract/driver.ts";
import { PYTHON, ROOT } from "../../support/paths.ts";
import { libplctag } from "./libplctag.ts";

export async function tour(script: string, ...args: (string | number)[]) {
  const file = join(ROOT, "test/interop/scripts", script);
  const { stdout } = await promisify(execFile)(PYTHON, [file, ...args.map(String)], {
    timeout: 30_000,
  });
  return JSON.parse(stdout);
}

export async function expectValues(
  plc: RunningSimulator,
  expected: Record<string, unknown>,
): Promise<void> {
  const found = Object.keys(expected).map(async (tag) => [tag, (await plc.getTag(tag)).value]);
  expect(Object.fromEntries(await Promise.all(found))).toEqual(expected);
}

/** What the tours of a Logix write, and what they also write where there are structures. */
export const WRITTEN = {
  "adiHuge[1999]": 1999,
  StepIndex: 8,
  sLastWrite: "odd",
  "adiWriteTarget[3]": 33,
  "adiWriteTarget[0]": 0,
};
export const WRITTEN_IN_STRUCTURES = {
  "Motor1.Limits.Low": 1.5,
  "Motor1.Faulted": true,
  "Flags[17]": true,
  program_int: 9,
};

export async function connectLibplctag(port: number, attributes: string): Promise<Driver> {
  const driver = new Driver(libplctag(attributes));
  onTestFinished(() => driver.kill());
  await driver.call("connect", { host: "127.0.0.1", port, timeoutMs: 8000 });
  return driver;
}

/** Writes each value through libplctag, and reads it back. */
export async function expectRoundTrips(
  port: number,
  attributes: string,
  writes: [address: string, type: string, value: unknown][],
): Promise<void> {
  const driver = await connectLibplctag(port, attributes);
  for (const [address, type, value] of writes) {
    const place = { address, type, count: Array.isArray(value) ? value.length : undefined };
    expect(await driver.call("write", { ...place, value }), address).toEqual({});
    expect(await driver.call("read", place), address).toEqual({ value });
  }
}

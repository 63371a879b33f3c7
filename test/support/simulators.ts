import { expect, onTestFinished } from "vitest";
import {
  type ProfileInput,
  type RunningSimulator,
  type StartOptions,
  start,
} from "../../rack/index.ts";

export const EPOCH = "2025-01-01T00:00:00Z";

/** A paused simulator that closes with the test, and fails it on any internal error. */
export async function startForTest(
  profile: ProfileInput,
  options: StartOptions = {},
): Promise<RunningSimulator> {
  const problems: unknown[] = [];
  const onProblem = (problem: unknown): number => problems.push(problem);
  const plc = await start(profile, { paused: true, epoch: EPOCH, onProblem, ...options });
  onTestFinished(async () => {
    await plc.close();
    expect(problems).toEqual([]);
  });
  return plc;
}

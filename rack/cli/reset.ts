import type { Command } from "commander";
import { printJson } from "./output.ts";
import { connectTo, steeringCommand, type TargetOptions } from "./target.ts";

export function addReset(program: Command): void {
  steeringCommand(
    program,
    "reset",
    "put values, faults, clock, journal and connections back",
  ).action(async (target: string, options: TargetOptions) => {
    await (await connectTo(target, options)).reset();
    if (options.json) printJson({});
    else console.log("reset done");
  });
}

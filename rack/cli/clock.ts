import { Argument, type Command } from "commander";
import { InputError } from "../../core/input/input-error.ts";
import type { ClockChange } from "../admin/control.ts";
import { printJson } from "./output.ts";
import { connectTo, steeringCommand, type TargetOptions } from "./target.ts";

export function addClock(program: Command): void {
  steeringCommand(program, "clock", "read, pause, resume, advance or scale the clock")
    .addArgument(new Argument("[change]").choices(["pause", "resume", "advance", "speed"]))
    .argument("[amount]", "a duration such as 5s for advance, a factor for speed")
    .action(
      async (
        target: string,
        verb: string | undefined,
        amount: string | undefined,
        options: TargetOptions,
      ) => {
        const change = verb === undefined ? undefined : changeOf(verb, amount);
        const control = await connectTo(target, options);
        const state = await (change ? control.setClock(change) : control.getClock());
        const pace = state.paused ? "paused" : `running at ${state.speed}x`;
        if (options.json) printJson(state);
        else console.log(`${(state.now / 1000).toFixed(3)} s  ${state.date}  ${pace}`);
      },
    );
}

function changeOf(verb: string, amount: string | undefined): ClockChange {
  const takesAmount = verb === "advance" || verb === "speed";
  if (takesAmount !== (amount !== undefined)) {
    throw new InputError("write pause, resume, advance 5s or speed 60");
  }
  if (!takesAmount) return { paused: verb === "pause" };
  return verb === "advance" ? { advance: amount } : { speed: Number(amount) };
}

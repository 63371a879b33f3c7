import * as z from "zod";
import { positiveDuration } from "../input/duration.ts";
import { checkBounds, signalKind, stepFitting } from "./signal-kind.ts";

export const toggle = signalKind(
  "toggle",
  {
    every: positiveDuration.default(1000).describe("The time between flips"),
    start: z.boolean().default(false),
  },
  ({ every, start }, context) => {
    checkBounds(context, { min: 0, max: 1 });
    return {
      step: stepFitting([every]),
      valueAt: (time) => (Math.floor(time / every) % 2 === 1) !== start,
    };
  },
);

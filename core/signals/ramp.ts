import * as z from "zod";
import { positiveDuration } from "../input/duration.ts";
import { InputError } from "../input/input-error.ts";
import { STEP_TOLERANCE } from "../tags/tag.ts";
import { checkBounds, DEFAULT_STEP_MS, signalKind } from "./signal-kind.ts";

export const ramp = signalKind(
  "ramp",
  {
    min: z.number().default(0),
    max: z.number().optional().describe("The ramp starts again after this value"),
    by: z.number().optional().describe("The change at each step; 1 by default"),
    period: positiveDuration.optional().describe("Instead of by: the time from min to max"),
  },
  (settings, context) => {
    checkBounds(context, settings);
    const { min, max, by = 1, period, step = DEFAULT_STEP_MS } = settings;
    if (period !== undefined) {
      if (max === undefined) throw new InputError("a period needs a max", ["period"]);
      if (settings.by !== undefined) throw new InputError("give by or period, not both", ["by"]);
      return { valueAt: (time) => min + ((max - min) * (time % period)) / period };
    }
    if (by === 0) throw new InputError("must not be 0", ["by"]);

    const first = by < 0 && max !== undefined ? max : min;
    const length =
      max === undefined
        ? Number.POSITIVE_INFINITY
        : Math.floor((max - min) / Math.abs(by) + STEP_TOLERANCE) + 1;
    return { valueAt: (time) => first + by * (Math.round(time / step) % length) };
  },
);

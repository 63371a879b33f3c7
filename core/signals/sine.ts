import * as z from "zod";
import { duration, positiveDuration } from "../input/duration.ts";
import { checkBounds, signalKind } from "./signal-kind.ts";

export const sine = signalKind(
  "sine",
  {
    min: z.number().default(-1),
    max: z.number().default(1),
    period: positiveDuration,
    phase: duration.default(0).describe("How far into the wave the clock's 0 lies"),
  },
  ({ min, max, period, phase }, context) => {
    checkBounds(context, { min, max });
    const [middle, amplitude] = [(min + max) / 2, (max - min) / 2];
    return {
      valueAt: (time) =>
        middle + amplitude * Math.sin((2 * Math.PI * ((time + phase) % period)) / period),
    };
  },
);

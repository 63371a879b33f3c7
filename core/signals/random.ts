import * as z from "zod";
import { randomStream } from "../random.ts";
import { checkBounds, DEFAULT_STEP_MS, signalKind } from "./signal-kind.ts";

export const random = signalKind(
  "random",
  {
    min: z.number().default(0),
    max: z.number().default(1),
    seed: z.int().optional().describe("Fixes this signal whatever the run's seed is"),
  },
  ({ min, max, seed, step = DEFAULT_STEP_MS }, context) => {
    checkBounds(context, { min, max });
    const { tag, type } = context;
    const stream = randomStream(seed ?? context.seed, tag.name);
    const elements = tag.type.kind === "array" ? tag.type.count : 1;
    return {
      valueAt(time, index) {
        const draw = stream(Math.round(time / step) * elements + index);
        if (type.kind === "float") return min + draw * (max - min);
        return min + Math.floor(draw * (max - min + 1));
      },
    };
  },
);

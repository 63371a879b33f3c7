import * as z from "zod";
import { positiveDuration } from "../input/duration.ts";
import { InputError, within } from "../input/input-error.ts";
import { parseListedValue, signalKind } from "./signal-kind.ts";
import { timeline } from "./timeline.ts";

export const steps = signalKind(
  "steps",
  {
    values: z.array(z.unknown()).min(1).optional().describe("Values that last equally long"),
    states: z
      .array(z.strictObject({ value: z.unknown(), for: positiveDuration.optional() }))
      .min(1)
      .optional()
      .describe("Instead of values: each with its own length"),
    every: positiveDuration.default(1000).describe("How long a value lasts"),
    loop: z.boolean().default(true),
  },
  ({ values, states, every, loop }, context) => {
    if (!values === !states) throw new InputError("give either values or states");
    const listed = states ?? values?.map((value) => ({ value, for: every })) ?? [];
    let end = 0;
    const played = listed.map((state, index) => {
      const path = states ? ["states", index, "value"] : ["values", index];
      const start = end;
      end += state.for ?? every;
      return { start, end, value: within(path, () => parseListedValue(context, state.value)) };
    });
    return timeline(played, loop);
  },
);

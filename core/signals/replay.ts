import * as z from "zod";
import { duration, positiveDuration } from "../input/duration.ts";
import { InputError, messageOf } from "../input/input-error.ts";
import { parseListedValue, signalKind } from "./signal-kind.ts";
import { timeline } from "./timeline.ts";

/** What says which part of a recording to play. The profile loader turns it into `samples`. */
export const recordingShape = {
  file: z.string().optional().describe("A CSV file, relative to the profile"),
  column: z.string().optional().describe("The heading of the values"),
  timeColumn: z.string().optional().describe("The heading of the times"),
  timeUnit: z
    .enum(["ms", "s", "min", "h", "d"])
    .optional()
    .describe("Of times that are plain numbers"),
  decimal: z.enum([".", ","]).optional().describe("The decimal mark, if the file leaves it open"),
  every: positiveDuration.optional().describe("The time between rows, in place of a time column"),
};

export const replay = signalKind(
  "replay",
  {
    ...recordingShape,
    samples: z
      .array(z.tuple([duration, z.unknown()]))
      .min(1)
      .optional()
      .describe("Instead of file: pairs of time and value"),
    loop: z.boolean().default(true),
  },
  ({ samples, loop, every = 1000 }, context) => {
    if (!samples) throw new InputError("give a file, or samples");
    const times = samples.map(([time]) => time);
    // The last sample lasts as long as the one before it.
    const lastTime = times.at(-1) as number;
    times.push(lastTime + (lastTime - (times.at(-2) ?? lastTime) || every));
    const states = samples.map(([start, input], index) => {
      const end = times[index + 1] as number;
      try {
        if (end < start) throw new InputError("the next sample is earlier");
        return { start: index ? start : 0, end, value: parseListedValue(context, input) };
      } catch (error) {
        throw new InputError(`the sample at ${start} ms: ${messageOf(error)}`);
      }
    });
    return timeline(states, loop);
  },
);

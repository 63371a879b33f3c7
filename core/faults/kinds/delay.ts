import * as z from "zod";
import { LONGEST_TIMER_MS, realDuration } from "../../input/duration.ts";
import { elapsed, firstOf } from "../../trigger.ts";
import { faultKind } from "../fault-kind.ts";

export const delay = faultKind({
  name: "delay",
  description: "A slow reply, with the value read on arrival",
  settings: {
    ms: realDuration,
    jitter: realDuration.default(0).describe("Adds a seeded share of this, from none to all"),
    overtake: z.boolean().default(false).describe("Let later replies pass this one"),
  },
  arm: ({ ms, jitter, overtake }, fault) => ({
    after(reply) {
      reply.delayMs = Math.min(reply.delayMs + ms + jitter * fault.random(), LONGEST_TIMER_MS);
      reply.canBeOvertaken ||= overtake;
      reply.blockUntil(firstOf(elapsed(reply.delayMs), fault.removal));
    },
  }),
});

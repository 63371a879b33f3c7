// The shapes of admin requests that core does not define.

import * as z from "zod";
import { duration } from "../../core/input/duration.ts";

const LONGEST_ADVANCE_MS = 36_525 * 86_400_000;
const MOST_WATCHED = 1000;

export const tagValueSchema = z.strictObject({
  value: z.unknown().refine((value) => value !== undefined, "is required"),
});

export const clockChangeSchema = z.strictObject({
  paused: z.boolean().optional(),
  speed: z.number().min(1e-6).max(1e6).optional().describe("Clock seconds in a real second"),
  advance: duration
    .refine((ms) => ms <= LONGEST_ADVANCE_MS, "must be at most 100 years")
    .optional()
    .describe("Milliseconds, or text such as 5s"),
});

export const eventQuerySchema = z.strictObject({
  watch: z
    .array(z.string())
    .max(MOST_WATCHED)
    .default([])
    .describe("Tags to report every change of"),
});

// The keys under `device` that both simulators have.

import * as z from "zod";
import { realDuration } from "../../../core/input/duration.ts";
import { parsedBy } from "../../../core/input/validate.ts";
import { parseRoute } from "./route.ts";

export const LARGEST_CONNECTION_BYTES = 4002;
/** What the size field of a plain Forward Open can say. */
export const LARGEST_SMALL_CONNECTION_BYTES = 511;

const u16 = z.int().min(0).max(0xffff);

export interface Identity {
  vendor: number;
  deviceType: number;
  productCode: number;
  revision: { major: number; minor: number };
  serial: number;
  productName: string;
}

export function identitySchema(productName: string, productCode: number, revision: string) {
  return z.strictObject({
    vendor: u16.default(1),
    deviceType: u16.default(0x0e),
    productCode: u16.default(productCode),
    revision: z
      .string('must be in quotes, such as "32.11"')
      .regex(/^\d{1,3}\.\d{1,3}$/, 'expected major and minor, such as "32.11"')
      .transform((text) => ({
        major: Number.parseInt(text, 10),
        minor: Number(text.split(".")[1]),
      }))
      .refine(({ major, minor }) => major <= 127 && minor <= 255, "must be at most 127.255")
      .prefault(revision),
    serial: z.int().min(0).max(0xffff_ffff).default(0x00c0_ffee),
    productName: z
      .string()
      .regex(/^[ -~]{1,32}$/, "must be 1 to 32 ASCII characters")
      .default(productName),
  });
}

export function sessionShape(connectionBytes: number) {
  return {
    port: u16.optional(),
    path: z
      .string()
      .transform(parsedBy(parseRoute))
      .prefault("1,0")
      .describe("The route to the processor; empty where there is no backplane"),
    bridge: identitySchema("1756-ENBT/A", 0x3a, "6.6")
      .extend({ deviceType: u16.default(0x0c) })
      .optional()
      .describe("A module in front, which answers whatever is not routed"),
    forwardOpen: z
      .strictObject({
        bytes: z
          .int()
          .min(64)
          .max(LARGEST_CONNECTION_BYTES)
          .default(connectionBytes)
          .describe("The largest connection; up to 511, Large Forward Open gets 08"),
        max: z.int().min(0).optional().describe("Connections in all; one more gets 0113"),
        longestTimeout: realDuration.optional().describe("Cuts the idle timeout that is asked for"),
      })
      .prefault({}),
  };
}

export type SessionSettings = z.output<z.ZodObject<ReturnType<typeof sessionShape>>> & {
  identity: Identity;
};

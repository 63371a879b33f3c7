import * as z from "zod";
import { faultSchema } from "../faults/definition.ts";
import { reactionSchema } from "../reactions.ts";
import type { Simulator } from "../simulator.ts";
import { isRecord } from "../tags/values.ts";
import { profileSchemaOf } from "./schema.ts";

type JsonSchema = Record<string, unknown>;

/** Sections that a file gives whole, and that `extends` therefore never completes. */
const GIVEN_WHOLE = new Set(["signal", "faults", "reactions"]);

export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

/** The JSON Schema of a profile file, for editors. */
export function profileJsonSchema(simulators: readonly Simulator[]): JsonSchema {
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "simrack profile",
    type: "object",
    properties: { simulator: { enum: simulators.map(({ name }) => name) } },
    allOf: simulators.map((simulator) => ({
      if: { required: ["simulator"], properties: { simulator: { const: simulator.name } } },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
      then: asOverride(toJsonSchema(fileSchemaOf(simulator))),
    })),
  };
}

function fileSchemaOf(simulator: Simulator): z.ZodType {
  const fault = faultSchema(simulator);
  return profileSchemaOf(simulator).extend({
    extends: z.string().optional().describe("A shipped profile, or a file beside this one"),
    faults: z.array(fault).optional(),
    reactions: z.array(reactionSchema.extend({ fault: fault.optional() })).optional(),
  });
}

/** A file that extends another may leave any key out, or remove it with null. */
function asOverride({ required: _required, ...schema }: JsonSchema): JsonSchema {
  const loosen = (child: unknown, key?: string): JsonSchema => ({
    description: (child as JsonSchema).description,
    anyOf: [GIVEN_WHOLE.has(key ?? "") ? child : asOverride(child as JsonSchema), { type: "null" }],
  });
  const { properties, additionalProperties } = schema;
  if (isRecord(properties)) {
    const entries = Object.entries(properties).map(([key, child]) => [key, loosen(child, key)]);
    schema.properties = Object.fromEntries(entries);
  }
  if (isRecord(additionalProperties)) schema.additionalProperties = loosen(additionalProperties);
  return schema;
}

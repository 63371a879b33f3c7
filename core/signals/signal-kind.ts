import * as z from "zod";
import { positiveDuration } from "../input/duration.ts";
import { InputError, within } from "../input/input-error.ts";
import type { DataType, Value } from "../tags/data-type.ts";
import type { Tag } from "../tags/tag.ts";
import { castValue, parseValue } from "../tags/values.ts";

export const DEFAULT_STEP_MS = 100;

export interface SignalContext {
  tag: Tag;
  /** The tag's type, or its element's: a signal computes one element at a time. */
  type: DataType;
  seed: number;
  findTag(reference: string): Tag;
}

export interface Waveform {
  /** The step to use when the profile gives none. */
  step?: number;
  inputs?: readonly Tag[];
  /** `time` is in milliseconds, and `index` counts an array's elements from 0. */
  valueAt(time: number, index: number): Value;
}

export interface SignalKind<Schema extends z.ZodObject = z.ZodObject> {
  schema: Schema;
  create(settings: z.output<Schema>, context: SignalContext): Waveform;
}

export function signalKind<Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
  create: (
    settings: z.output<z.ZodObject<Shape>> & { step?: number },
    context: SignalContext,
  ) => Waveform,
): SignalKind<z.ZodObject<{ kind: z.ZodLiteral<Name>; step: typeof step } & Shape>> {
  const schema = z.strictObject({ kind: z.literal(name), step, ...shape });
  return { schema, create } as never;
}

const step = positiveDuration
  .optional()
  .describe("How often the value moves; a client's write stands until then");

/** Refuses bounds that the tag cannot hold, which would otherwise wrap unnoticed. */
export function checkBounds({ type }: SignalContext, bounds: { min: number; max?: number }): void {
  if (type.kind === "string" || type.kind === "struct" || type.kind === "array") {
    throw new InputError(`this signal gives numbers, which ${type.name} cannot hold`, ["kind"]);
  }
  const { min, max = min } = bounds;
  if (max < min) throw new InputError(`must not be below min (${min})`, ["max"]);
  for (const [key, bound] of Object.entries({ min, max })) {
    if (type.kind === "integer" && castValue(type, bound) !== bound) {
      within([key], () => parseValue(type, bound));
    }
  }
}

/** A listed value, checked as an element of the tag. */
export function parseListedValue({ tag, type }: SignalContext, input: unknown): Value {
  const value = parseValue(type, input);
  (tag.type.kind === "array" ? tag.cell.part(0) : tag.cell)?.check(value);
  return value;
}

/** The longest step, up to the default, that lands on each of these times to the millisecond. */
export function stepFitting(times: Iterable<number>): number {
  let divisor = DEFAULT_STEP_MS;
  for (const time of times) {
    for (let rest = Math.round(time); rest > 0; ) [divisor, rest] = [rest, divisor % rest];
  }
  return divisor;
}

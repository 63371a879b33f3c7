// When this tag is written, set that one, arm a fault or run an action.

import * as z from "zod";
import { compileExpression, type Expression } from "./expression.ts";
import { InputError, within } from "./input/input-error.ts";
import { prepareAssignment } from "./tags/assignment.ts";
import type { Value } from "./tags/data-type.ts";
import type { WriteObserver } from "./tags/logic.ts";
import { isLost, overlaps, type Space } from "./tags/space.ts";
import type { Tag } from "./tags/tag.ts";
import type { TagTable } from "./tags/tag-table.ts";
import { castValue, isRecord } from "./tags/values.ts";

export const reactionSchema = z.strictObject({
  when: z.string().describe("The tag whose write sets this off"),
  if: z.string().optional().describe("An expression over tags and t that must then be true"),
  set: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Tags, each with a value or { expression: ... }"),
  fault: z.unknown().optional().describe("A fault to arm"),
  action: z.string().optional().describe("An action to run"),
  args: z.record(z.string(), z.unknown()).optional().describe("The action's arguments"),
});
export type ReactionDefinition = z.output<typeof reactionSchema>;

type Effect = () => void;

/** Each method checks its input now, and returns what to do later. */
export interface ReactionHost {
  prepareFault(input: unknown): Effect;
  prepareAction(name: string, args: unknown): Effect;
}

interface Reaction {
  tag: Tag;
  run: Effect;
}

/** Reactions are the device's logic: they rest while it is stopped, and never set each other off. */
export function compileReactions(
  definitions: readonly ReactionDefinition[],
  tags: TagTable,
  host: ReactionHost,
): WriteObserver {
  const bySpace = new Map<Space, Reaction[]>();
  for (const [index, definition] of definitions.entries()) {
    const reaction = within(["reactions", index], () => compileReaction(definition, tags, host));
    const siblings = bySpace.get(reaction.tag.space) ?? [];
    siblings.push(reaction);
    bySpace.set(reaction.tag.space, siblings);
  }
  return (span, lost, writer) => {
    if (writer === "reaction" || !span.space.logic.isRunning) return;
    for (const { tag, run } of bySpace.get(span.space) ?? []) {
      if (overlaps(span, tag) && !isLost(tag, lost)) run();
    }
  };
}

function compileReaction(
  definition: ReactionDefinition,
  tags: TagTable,
  host: ReactionHost,
): Reaction {
  const { when, if: condition, set = {}, fault, action, args } = definition;
  const tag = within(["when"], () => tags.find(when));
  const effects = Object.entries(set).map(([name, input]) =>
    within(["set", name], () => compileAssignment(tags.find(name), input, tags)),
  );
  if (fault !== undefined) effects.push(within(["fault"], () => host.prepareFault(fault)));
  if (action !== undefined) effects.push(host.prepareAction(action, args));
  else if (args) throw new InputError("needs an action", ["args"]);
  if (effects.length === 0) throw new InputError("does nothing; give set, fault or action");
  const test = condition === undefined ? undefined : within(["if"], () => compile(condition, tags));
  return {
    tag,
    run() {
      if (test && !evaluate(test, tag)) return;
      for (const effect of effects) effect();
    },
  };
}

function compileAssignment(tag: Tag, input: unknown, tags: TagTable): Effect {
  if (tag.type.kind !== "struct" && tag.type.kind !== "array" && isRecord(input)) {
    const { expression: source, ...others } = input;
    if (typeof source !== "string" || Object.keys(others).length) {
      throw new InputError("expected a value, or { expression: ... }");
    }
    const expression = within(["expression"], () => compile(source, tags));
    return () => tag.write(castValue(tag.type, evaluate(expression, tag)), "reaction");
  }
  const assign = prepareAssignment(tag, input);
  return () => tag.change(assign, "reaction");
}

function compile(source: string, tags: TagTable): Expression {
  return compileExpression(source, { variables: ["t"], findTag: (name) => tags.find(name) });
}

function evaluate(expression: Expression, { space }: Tag): Value {
  return expression.evaluate([space.logic.time() / 1000]);
}

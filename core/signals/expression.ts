import * as z from "zod";
import { compileExpression } from "../expression.ts";
import { InputError, within } from "../input/input-error.ts";
import { signalKind } from "./signal-kind.ts";

export const expression = signalKind(
  "expression",
  { expression: z.string().describe("Over other tags, t (seconds) and i (the element's index)") },
  (settings, { type, findTag }) => {
    if (type.kind === "struct" || type.kind === "array") {
      throw new InputError(`an expression gives one value, not a ${type.name}`, ["kind"]);
    }
    const { evaluate, inputs } = within(["expression"], () =>
      compileExpression(settings.expression, { variables: ["t", "i"], findTag }),
    );
    return {
      inputs: inputs.length ? inputs : undefined,
      valueAt: (time, index) => evaluate([time / 1000, index]),
    };
  },
);

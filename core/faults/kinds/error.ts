import * as z from "zod";
import { within } from "../../input/input-error.ts";
import { type ErrorCodes, parseErrorCode } from "../error-codes.ts";
import { faultKind } from "../fault-kind.ts";

export const error = faultKind({
  name: "error",
  description: "The protocol's own error; with a tag to match, for that item only",
  settings: {
    code: z.union([z.int(), z.string()]).optional().describe("A name from /api/info, or a number"),
  },
  needs: ["requests"],
  check: ({ code }, errors) => void codeOf(code, errors),
  arm(settings, fault) {
    const code = codeOf(settings.code, fault.errors);
    return {
      before(exchange, items) {
        if (!fault.target() && items.length === exchange.operation.items.length) {
          exchange.wholeError ??= code;
        }
        exchange.refuse(items, code);
      },
    };
  },
});

function codeOf(code: string | number | undefined, errors: ErrorCodes): number {
  return within(["code"], () => parseErrorCode(errors, code ?? errors.badQuality));
}

import { firstOf } from "../../trigger.ts";
import { faultKind } from "../fault-kind.ts";

export const hold = faultKind({
  name: "hold",
  description: "A reply that comes only with the next request, or when the fault ends",
  settings: {},
  arm: (_settings, fault) => ({
    after: (reply, { line }) =>
      reply.blockUntil(firstOf(line.nextRequest, line.lastRequest, fault.end)),
  }),
});

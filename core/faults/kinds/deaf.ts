import { realDuration } from "../../input/duration.ts";
import { elapsed } from "../../trigger.ts";
import { faultKind } from "../fault-kind.ts";

export const deaf = faultKind({
  name: "deaf",
  description: "A new connection is accepted, but its first requests are lost",
  settings: { ms: realDuration },
  appliesTo: "connections",
  needs: ["connections"],
  arm: ({ ms }, fault) => ({
    connected(line) {
      if (fault.fires(line.peer)) fault.stickTo(line, elapsed(ms));
    },
    before: (exchange) => exchange.silence(false),
  }),
});

import { realDuration } from "../../input/duration.ts";
import { elapsed, firstOf } from "../../trigger.ts";
import { faultKind } from "../fault-kind.ts";

export const deaf = faultKind({
  name: "deaf",
  description: "A new connection is accepted, but its first requests are lost",
  settings: { ms: realDuration },
  appliesTo: "connections",
  needs: ["connections"],
  arm: ({ ms }, fault) => ({
    connected(line) {
      if (fault.fires(line.peer)) line.stick(fault, firstOf(elapsed(ms), fault.end));
    },
    before: (exchange) => exchange.silence(false),
  }),
});

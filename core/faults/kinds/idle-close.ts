import { realDuration } from "../../input/duration.ts";
import { idleFor, type Line } from "../../listener/line.ts";
import { firstOf, unless } from "../../trigger.ts";
import { faultKind } from "../fault-kind.ts";

export const idleClose = faultKind({
  name: "idle-close",
  description: "A connection that sends nothing for a while is closed",
  settings: { ms: realDuration },
  appliesTo: "connections",
  needs: ["connections"],
  arm({ ms }, fault) {
    function watch(line: Line): void {
      unless(firstOf(line.closing, fault.end), idleFor(line, ms), () => {
        if (fault.fires(line.peer)) line.close();
      });
    }
    for (const line of fault.lines()) watch(line);
    return { connected: watch };
  },
});

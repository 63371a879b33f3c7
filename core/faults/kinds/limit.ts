import * as z from "zod";
import { surplus } from "../../listener/line.ts";
import { faultKind } from "../fault-kind.ts";

export const limit = faultKind({
  name: "limit",
  description: "Too many connections: the newest is refused, or the oldest evicted",
  settings: { max: z.int().min(0), whenFull: z.enum(["refuse", "evict"]).default("refuse") },
  appliesTo: "connections",
  needs: ["connections"],
  arm: ({ max, whenFull }, fault) => ({
    connected(newcomer) {
      const tooMany = surplus(fault.lines(), max, whenFull);
      if (tooMany.length && fault.fires(newcomer.peer)) for (const line of tooMany) line.close();
    },
  }),
});

import { faultKind } from "../fault-kind.ts";
import { apply } from "../settings.ts";

export const reset = faultKind({
  name: "reset",
  description: "RST in place of a reply",
  settings: { apply },
  needs: ["tcp"],
  arm: (settings) => ({
    before(exchange) {
      exchange.silence(settings.apply);
      exchange.ending ??= "reset";
    },
  }),
});

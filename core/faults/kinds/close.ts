import { faultKind } from "../fault-kind.ts";
import { apply } from "../settings.ts";

export const close = faultKind({
  name: "close",
  description: "FIN in place of a reply",
  settings: { apply },
  needs: ["connections"],
  arm: (settings) => ({
    before(exchange) {
      exchange.silence(settings.apply);
      exchange.ending ??= "fin";
    },
  }),
});

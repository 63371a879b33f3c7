import { faultKind } from "../fault-kind.ts";
import { apply } from "../settings.ts";

export const drop = faultKind({
  name: "drop",
  description: "No reply",
  settings: { apply },
  arm: (settings) => ({ before: (exchange) => exchange.silence(settings.apply) }),
});

import { faultKind } from "../fault-kind.ts";

export const blackhole = faultKind({
  name: "blackhole",
  description: "Silence with no FIN, and input lost, until the fault ends",
  settings: {},
  isSticky: true,
  arm: () => ({ before: (exchange) => exchange.silence(false) }),
});

import { faultKind } from "../fault-kind.ts";

export const freeze = faultKind({
  name: "freeze",
  description: "Silence until the fault ends; then everything is carried out and answered",
  settings: {},
  isSticky: true,
  arm: (_settings, fault) => ({
    before(exchange) {
      exchange.stalls.push(fault.end);
    },
  }),
});

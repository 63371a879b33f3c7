import { faultKind } from "../fault-kind.ts";

export const badQuality = faultKind({
  name: "bad-quality",
  description: "Reads give bad quality, or the nearest error where the protocol has none",
  settings: {},
  needs: ["tags", "requests"],
  only: "read",
  arm: (_settings, fault) => ({
    before: (exchange, items) => exchange.refuse(items, fault.errors.badQuality),
  }),
});

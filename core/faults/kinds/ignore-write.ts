import { faultKind } from "../fault-kind.ts";

export const ignoreWrite = faultKind({
  name: "ignore-write",
  description: "A write is acknowledged and lost",
  settings: {},
  needs: ["tags", "requests"],
  only: "write",
  arm: (_settings, fault) => ({
    before(exchange, items) {
      const target = fault.target();
      exchange.lost.push(...(target ? [target] : items.flatMap(({ span }) => span ?? [])));
    },
  }),
});

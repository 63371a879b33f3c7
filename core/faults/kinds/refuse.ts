import { faultKind } from "../fault-kind.ts";

export const refuse = faultKind({
  name: "refuse",
  description: "The port is not listening; open connections stay",
  settings: {},
  appliesTo: "port",
  needs: ["connections"],
  arm(_settings, fault) {
    // The operating system does the refusing, so there is only this one occasion to count.
    fault.fires();
    fault.closePort();
    return {};
  },
});

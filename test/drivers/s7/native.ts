import { createRequire } from "node:module";
import { join } from "node:path";
import { TOOLS } from "../../support/paths.ts";

export const NODE_SNAP7 = join(TOOLS, "snap7/node_modules/node-snap7");

/** It needs a compiler, so it is installed apart from the other packages. */
export function loadSnap7() {
  return createRequire(import.meta.url)(NODE_SNAP7);
}

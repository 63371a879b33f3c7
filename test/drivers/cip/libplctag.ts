import { join } from "node:path";
import { TOOLS } from "../../support/paths.ts";
import { type Client, pythonAdapter } from "../subject.ts";

export const LIBPLCTAG = join(TOOLS, "plctag/bin_dist/libplctag.so");

/** `attributes` are the library's own, such as `plc=slc500`. */
export function libplctag(attributes: string): Client {
  const command = [...pythonAdapter("cip/libplctag_adapter.py"), LIBPLCTAG, attributes];
  return { name: "libplctag", version: "2.6.3", tier: "full", command, needs: [LIBPLCTAG] };
}

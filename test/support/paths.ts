import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist", "cli.js");
/** Where `npm run clients` installs. */
export const TOOLS = join(ROOT, ".clients");
export const PYTHON = join(TOOLS, "python", "bin", "python");

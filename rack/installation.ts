// Both this file and the bundle that holds it lie one folder below the package's root.

import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

export interface BuildStamp {
  commit: string | null;
  /** SHA-256 of the sources and the locked dependencies. */
  digest: string | null;
}

/** The bundler fills this in, so a running process reports what it was really built from. */
declare const SIMRACK_BUILD: BuildStamp | undefined;

export const VERSION: string = manifest.version;

export const BUILD: BuildStamp =
  typeof SIMRACK_BUILD === "undefined" ? { commit: null, digest: null } : SIMRACK_BUILD;

export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}

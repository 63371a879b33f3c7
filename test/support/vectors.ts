import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { ROOT } from "./paths.ts";

/** Captures by other people stay outside the repository. Without them the suite is a named skip. */
export function describeWithVectors(file: string, body: (vectors: never) => void): void {
  const path = join(ROOT, "..", "shared", "vectors", file);
  if (existsSync(path))
    describe(`the vectors in ${file}`, () => body(JSON.parse(readFileSync(path, "utf8")) as never));
  else it.skip(`needs ../shared/vectors/${file}`);
}

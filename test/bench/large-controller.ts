import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../support/paths.ts";

export const CONTROLLER_TAGS = 20_000;

/** The path of a profile: the standard Logix controller, with that many more tags. */
export function largeController(): string {
  const tags = Array.from(
    { length: CONTROLLER_TAGS },
    (_, index) => `  Tag${index}: { type: DINT, value: ${index} }`,
  );
  const file = join(TOOLS, "large-controller.yaml");
  mkdirSync(TOOLS, { recursive: true });
  writeFileSync(file, `extends: cip/standard\ntags:\n${tags.join("\n")}\n`);
  return file;
}

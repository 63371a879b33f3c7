import { readFile, writeFile } from "node:fs/promises";
import { dirname, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { InputError } from "../../core/input/input-error.ts";
import { catalogEntry } from "../catalog.ts";
import { packagePath } from "../installation.ts";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a small profile to start from")
    .argument("<simulator>")
    .argument("[file]", "<simulator>.yaml by default")
    .action(async (simulator: string, file = `${simulator}.yaml`) => {
      catalogEntry(simulator);
      const starter = await readFile(packagePath(`profiles/${simulator}/starter.yaml`), "utf8");
      const schema = relative(dirname(resolve(file)), packagePath("dist/profile.schema.json"));
      const text = `# yaml-language-server: $schema=${schema.replaceAll(sep, "/")}\n${starter}`;
      await writeFile(file, text, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
        throw error.code === "EEXIST"
          ? new InputError(`${file} exists; give another file name`)
          : error;
      });
      console.log(`wrote ${file}; run it with: simrack serve ${file}`);
    });
}

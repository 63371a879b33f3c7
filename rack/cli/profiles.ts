import type { Command } from "commander";
import { printJson, printTable } from "./output.ts";

export function addProfiles(program: Command): void {
  program
    .command("profiles")
    .description("list the shipped profiles")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const { loader } = await import("../profiles.ts");
      const profiles = await Promise.all(
        loader.shippedNames().map(async (name) => ({
          name,
          description: (await loader.load(name, process.cwd())).data.description,
        })),
      );
      if (json) printJson({ profiles });
      else printTable(["PROFILE", ""], profiles.map(Object.values));
    });
}

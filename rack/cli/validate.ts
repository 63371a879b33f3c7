import type { Command } from "commander";
import { InputError } from "../../core/input/input-error.ts";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check profiles and rack files without opening a port")
    .argument("<file...>")
    .action(async (files: string[]) => {
      const problems: InputError["problems"][] = [];
      for (const file of files) {
        try {
          console.log(`${file}: ${await check(file)}`);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          problems.push(error.problems);
        }
      }
      if (problems.length) throw new InputError(problems.flat());
    });
}

async function check(file: string): Promise<string> {
  const { checkProfile } = await import("../profiles.ts");
  const { readRackFile, slotsIn } = await import("../runs/rack-plan.ts");
  const rackFile = readRackFile(file);
  if (!rackFile) {
    const { profile } = await checkProfile(file);
    return `a valid ${profile.simulator} profile with ${Object.keys(profile.tags).length} tags`;
  }
  const slots = await slotsIn(rackFile);
  for (const { profile } of slots) await checkProfile(profile);
  return `a valid rack of ${slots.length}`;
}

import type { Command } from "commander";
import { formatSettings, printJson, printTable } from "./output.ts";
import { parseSettings, wantsText } from "./settings.ts";
import { connectTo, steeringCommand, type TargetOptions } from "./target.ts";

const HELP = `
  simrack action modbus                   list the actions and their arguments
  simrack action modbus reboot --ms 2s
  simrack action modbus download --profile next.yaml`;

export function addAction(program: Command): void {
  steeringCommand(program, "action", "run an action such as disconnect, reboot or download")
    .argument("[name and arguments...]")
    .allowUnknownOption()
    .addHelpText("after", HELP)
    .action(async (target: string, [name, ...words]: string[], options: TargetOptions) => {
      const control = await connectTo(target, options);
      const { actions } = await control.info();
      if (name === undefined) {
        const rows = actions.map((each) => [
          each.name,
          Object.keys(each.schema.properties ?? {}).join(", "),
          each.description,
        ]);
        return options.json
          ? printJson({ actions })
          : printTable(["ACTION", "ARGUMENTS", ""], rows);
      }
      const offer = actions.find((each) => each.name === name);
      const args = parseSettings(words, (key) => wantsText(offer, key));
      if (typeof args.profile === "string") args.profile = await standAlone(args.profile);
      const result = await control.action(name, args);
      return options.json
        ? printJson(result)
        : console.log(`${name} done  ${formatSettings(result)}`.trim());
    });
}

/** The admin port reads no file, so the profile is checked and merged here. */
async function standAlone(profile: string): Promise<unknown> {
  const { checkProfile } = await import("../profiles.ts");
  return (await checkProfile(profile)).source.data;
}

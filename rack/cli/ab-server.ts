import type { Command } from "commander";
import { catalogEntry } from "../catalog.ts";
import { type AbServerOptions, abServerProfile, MODELS } from "./ab-server-profile.ts";
import { addRunOptions, type RunOptions, wholeNumber } from "./options.ts";
import { serve } from "./serve.ts";

export function addAbServer(program: Command): void {
  const command = program
    .command("ab-server")
    .description("run an Allen-Bradley simulator from the options of libplctag's ab_server")
    .requiredOption("--plc <type>", Object.keys(MODELS).join(", "))
    .option("--path <route>", "the route to the processor; 1,0 by default")
    .option(
      "--tag <tag>",
      "Name:DINT[10], Name:DINT:10 or a data file such as N7[10]; one or more",
      (tag: string, earlier: string[] = []) => [...earlier, tag],
    )
    .option("--delay <ms>", "wait before every reply", wholeNumber)
    .option("--reject_fo <count>", "refuse the first Forward Opens", wholeNumber)
    .option("--debug", "the same as --log-level debug");
  addRunOptions(command, {
    port: "44818 by default; 0 takes a free one",
    adminPort: "a free one by default",
  }).action((options: AbServerOptions & RunOptions & { debug?: boolean }) => {
    const { plc, path, tag, delay, reject_fo, debug, ...rest } = options;
    return serve(abServerProfile({ plc, path, tag, delay, reject_fo }), {
      ...rest,
      port: rest.port ?? catalogEntry("cip").port,
      // A fixture may run several at once, and knows nothing of admin ports.
      adminPort: rest.adminPort ?? 0,
      logLevel: debug ? "debug" : rest.logLevel,
    });
  });
}

// The actions that every simulator has.

import * as z from "zod";
import { realDuration } from "./input/duration.ts";
import type { Listener } from "./listener/listener.ts";
import { clientSchema, isClient } from "./match.ts";
import type { ProfileInput } from "./profile/load.ts";
import { type Action, type ActionResult, defineAction } from "./simulator.ts";

export interface ActionHost {
  readonly listener: Listener;
  setRunning(isRunning: boolean): void;
  reboot(downMs: number): void;
  download(profile: ProfileInput | undefined, shift: boolean): Promise<ActionResult>;
}

const noArguments = z.strictObject({});

const disconnectArguments = z.strictObject({
  client: z
    .union([z.literal("writer"), clientSchema])
    .optional()
    .describe("Only this client; in a reaction, writer is the one that set it off"),
  reset: z.boolean().default(false).describe("Send RST in place of FIN"),
});

const rebootArguments = z.strictObject({
  ms: realDuration.default(0).describe("How long the port stays closed"),
});

export const downloadArguments = z.strictObject({
  profile: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .describe("A shipped name, YAML text or a JSON object; the current one by default"),
  shift: z.boolean().default(false).describe("Move the tags in memory"),
});

export function commonActions(host: ActionHost): Record<string, Action> {
  const switchLogic = (description: string, running: boolean): Action => ({
    description,
    schema: noArguments,
    run() {
      host.setRunning(running);
      return { running };
    },
  });
  return {
    disconnect: defineAction({
      description: "Close the open connections",
      schema: disconnectArguments,
      run({ client, reset }, writer) {
        const chosen = [...host.listener.connections].filter((connection) =>
          client === "writer" ? connection === writer : isClient(client, connection.peer),
        );
        for (const connection of chosen) connection.close(reset ? "reset" : "fin");
        return { closed: chosen.length };
      },
    }),
    reboot: defineAction({
      description: "Reset the connections, and forget handles and subscriptions",
      schema: rebootArguments,
      run({ ms }) {
        host.reboot(ms);
        return {};
      },
    }),
    stop: switchLogic("Halt signals and reactions; clients still read and write", false),
    run: switchLogic("Resume signals and reactions where they halted", true),
    download: defineAction({
      description: "Swap the tag definitions under live clients; values start again",
      schema: downloadArguments,
      run: ({ profile, shift }) => host.download(profile, shift),
    }),
  };
}

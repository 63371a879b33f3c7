// What the commands that steer a running simulator share.

import { type Command, Option } from "commander";
import { InputError } from "../../core/input/input-error.ts";
import { unknownWord } from "../../core/input/suggest.ts";
import { AdminError, connect, sendRequest } from "../admin/client.ts";
import type { Control } from "../admin/control.ts";
import { CATALOG, RACK_PORT } from "../catalog.ts";
import type { SimulatorStatus } from "../runs/supervisor.ts";

const RACK_WAIT_MS = 2000;

export interface TargetOptions {
  json?: boolean;
  token?: string;
  rack?: string;
}

export function steeringCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<simulator>", "a simulator's name, its name in the rack, or an admin URL")
    .option("--json", "print JSON")
    .addOption(new Option("--token <token>", "the admin token").env("SIMRACK_ADMIN_TOKEN"))
    .addOption(
      new Option("--rack <url>", `the rack that knows the names; port ${RACK_PORT} by default`).env(
        "SIMRACK_RACK",
      ),
    );
}

/** A name is looked up in the running rack first, and without `--rack` then taken for a simulator on its usual port. */
export async function connectTo(target: string, { token, rack }: TargetOptions): Promise<Control> {
  if (/^\d+$/.test(target)) return connect(urlFrom(`127.0.0.1:${target}`), { token });
  if (target.includes(":")) return connect(urlFrom(target), { token });
  const rackUrl = new URL(urlFrom(rack ?? `127.0.0.1:${RACK_PORT}`));
  const running = await simulatorsIn(rackUrl.href, token).catch((error: unknown) => {
    if (rack === undefined && error instanceof AdminError && error.status !== 401) return [];
    throw error;
  });
  const found = running.find(({ name }) => name === target);
  const usualOnes = rack === undefined ? CATALOG : {};
  const usual = Object.hasOwn(usualOnes, target) ? usualOnes[target] : undefined;
  const port = (found ?? usual)?.adminPort;
  if (port === undefined) {
    const names = new Set([...running.map(({ name }) => name), ...Object.keys(usualOnes)]);
    throw new InputError(unknownWord("simulator", target, names));
  }
  return connect(`http://${rackUrl.hostname}:${port}`, { token });
}

function urlFrom(text: string): string {
  const url = text.includes("://") ? text : `http://${text}`;
  if (!URL.canParse(url))
    throw new InputError(`${text} is not a URL such as http://127.0.0.1:9401`);
  return url;
}

async function simulatorsIn(
  rackUrl: string,
  token: string | undefined,
): Promise<SimulatorStatus[]> {
  const signal = AbortSignal.timeout(RACK_WAIT_MS);
  const response = await sendRequest(rackUrl, "GET", "api/simulators", { token, signal });
  return ((await response.json()) as { simulators: SimulatorStatus[] }).simulators;
}

import type { Command } from "commander";
import { InputError, within } from "../../core/input/input-error.ts";
import { parseInstant } from "../../core/input/instant.ts";
import type { AdminPort } from "../admin/server.ts";
import { RACK_PORT } from "../catalog.ts";
import type { Supervisor } from "../runs/supervisor.ts";
import { printAddresses } from "./addresses.ts";
import { createLog } from "./log.ts";
import { addRunOptions, type RunOptions, stopRequest } from "./options.ts";
import { printJson } from "./output.ts";

export function addUp(program: Command): void {
  const command = program
    .command("up")
    .description("run several simulators, each in its own process")
    .argument("[rack file or profiles...]", "every simulator's standard profile by default");
  addRunOptions(command, {
    port: "0 takes free ports for every simulator and its admin port",
    adminPort: `the rack's own; ${RACK_PORT} by default`,
  }).action(up);
}

async function up(references: string[], options: RunOptions): Promise<void> {
  const { host, port, paused, seed, adminOpen, adminName, logLevel } = options;
  const { planRack } = await import("../runs/rack-plan.ts");
  const { Supervisor } = await import("../runs/supervisor.ts");
  const slots = await planRack(references);
  if (port && slots.length > 1)
    throw new InputError("--port can only be 0 here; set ports in a rack file");
  // One date for all, so that the devices of a rack agree on it.
  const epoch = new Date(
    within(["epoch"], () => (options.epoch ? parseInstant(options.epoch) : Date.now())),
  );
  const supervisor = new Supervisor();
  const admin = await openRackPort(supervisor, options);
  const shared = {
    host,
    port,
    paused,
    seed,
    adminOpen,
    adminName,
    logLevel,
    adminToken: admin.token,
  };
  const variables = {
    ...shared,
    epoch: epoch.toISOString(),
    adminPort: port === 0 ? 0 : undefined,
  };
  try {
    const stopped = stopRequest(options);
    const lastExit = new Promise<void>((resolve, reject) => {
      supervisor
        .start(slots, variables, ({ name, exit }) => {
          if (exit !== 0) console.error(`simrack: ${name} has exited (${exit})`);
          const { statuses } = supervisor;
          if (!statuses.length || statuses.some(({ state }) => state === "running")) return;
          if (statuses.every((status) => status.exit === 0)) resolve();
          else reject(new Error("no simulator is left running"));
        })
        .then(() => announce(supervisor, admin, options), reject);
    });
    await Promise.race([stopped, lastExit]);
  } finally {
    await Promise.all([supervisor.stop(), admin.close()]);
    if (options.exitWithStdin) process.stdin.destroy();
  }
}

async function openRackPort(supervisor: Supervisor, options: RunOptions): Promise<AdminPort> {
  const { host, port, adminToken, adminOpen = false, adminName: adminNames = [] } = options;
  const { adminPort = port === 0 ? 0 : RACK_PORT } = options;
  const { openAdminPort } = await import("../admin/server.ts");
  return openAdminPort(
    { host, port: adminPort, adminToken, adminOpen, adminNames },
    async (guard) => {
      const { appOf } = await import("../admin/app.ts");
      const { rackRoutes } = await import("../runs/rack-routes.ts");
      return appOf(
        "simrack rack",
        rackRoutes(supervisor),
        guard,
        createLog(options.logLevel).problem,
      );
    },
  );
}

function announce({ statuses }: Supervisor, admin: AdminPort, options: RunOptions): void {
  const adminToken = options.adminToken ? undefined : admin.token;
  if (options.json) {
    const { host } = options;
    printJson({
      event: "ready",
      host,
      adminPort: admin.port,
      pid: process.pid,
      simulators: statuses,
      adminToken,
    });
  } else {
    printAddresses(statuses);
    console.log(`\nThe rack answers at ${admin.url}. Ctrl-C stops it.`);
  }
  if (adminToken) console.error(`admin token: ${adminToken}`);
}

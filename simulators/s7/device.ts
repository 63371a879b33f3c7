import * as z from "zod";
import { InputError } from "../../core/input/input-error.ts";
import {
  type Action,
  type Device,
  type DeviceContext,
  defineAction,
} from "../../core/simulator.ts";
import { Cpu } from "./cpu.ts";
import type { S7Program } from "./program.ts";
import { isoWire } from "./transport/wire.ts";

const dbArguments = z.strictObject({ db: z.int().min(1).describe("The DB's number") });

export function createDevice(program: S7Program, context: DeviceContext): Device<S7Program> {
  const cpu = new Cpu(program, context);

  const switchPutGet = (description: string, putGet: boolean): Action => ({
    description,
    schema: z.strictObject({}),
    run() {
      cpu.program.allowsPutGet = putGet;
      return { putGet };
    },
  });

  const switchOptimized = (description: string, optimized: boolean): Action =>
    defineAction({
      description,
      schema: dbArguments,
      run({ db }) {
        const memory = cpu.program.dbs.get(db);
        if (!memory) throw new InputError(`this CPU has no DB${db}`, ["db"]);
        memory.isOptimized = optimized;
        return { db, optimized };
      },
    });

  return {
    endpoints: [
      { name: "main", transport: "tcp", port: program.settings.port, wire: isoWire(cpu) },
    ],
    actions: {
      "put-get-off": switchPutGet("Clients connect, and their reads and writes get 8104", false),
      "put-get-on": switchPutGet("Permit reads and writes", true),
      "optimized-on": switchOptimized("Put a DB out of reach of addresses", true),
      "optimized-off": switchOptimized("Give a DB standard access", false),
    },
    download: (next) => cpu.load(next),
    runStateChanged: () => cpu.modeChanged(),
  };
}

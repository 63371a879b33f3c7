import type { Simulator } from "../../core/simulator.ts";
import { ERRORS, HARDWARE_FAULT, OPERATIONS } from "./codes.ts";
import { createDevice } from "./device.ts";
import { S7Program } from "./program.ts";
import { type DeviceSettings, deviceSchema, type TagSettings, tagSchema } from "./settings.ts";
import { S7_TYPES, tiaDialect } from "./types.ts";

export const simulator: Simulator<DeviceSettings, TagSettings, S7Program> = {
  name: "s7",
  deviceSchema,
  tagSchema,
  types: S7_TYPES,
  typeDialect: tiaDialect,
  operations: OPERATIONS,
  errors: { names: ERRORS, range: [1, 0xffff], badQuality: HARDWARE_FAULT },
  compile: (blueprint) => new S7Program(blueprint),
  createDevice,
};

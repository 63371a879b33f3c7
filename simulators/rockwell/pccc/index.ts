import type { Simulator } from "../../../core/simulator.ts";
import { enipDevice } from "../enip/device.ts";
import { HOST_PROBLEM, OPERATIONS, STATUSES } from "./codes.ts";
import { CONTROL, COUNTER, TIMER } from "./file-types.ts";
import { PcccProcessor } from "./processor.ts";
import { PcccProgram } from "./program.ts";
import { type DeviceSettings, deviceSchema, type TagSettings, tagSchema } from "./settings.ts";

export const simulator: Simulator<DeviceSettings, TagSettings, PcccProgram> = {
  name: "pccc",
  deviceSchema,
  tagSchema,
  types: [TIMER, COUNTER, CONTROL],
  operations: OPERATIONS,
  errors: { names: STATUSES, range: [1, 0xffff], badQuality: HOST_PROBLEM },
  compile: (blueprint) => new PcccProgram(blueprint),
  createDevice: (program, context) =>
    enipDevice(program, new PcccProcessor(context.logic), context),
};

import type { Simulator } from "../../core/simulator.ts";
import { ERRORS, EW_DATA } from "./codes.ts";
import { OPERATIONS } from "./describe.ts";
import { createDevice } from "./device.ts";
import { detailedError } from "./faults/detailed-error.ts";
import { overrun } from "./faults/overrun.ts";
import { reject } from "./faults/reject.ts";
import { BITS } from "./layout.ts";
import { FocasProgram } from "./program.ts";
import { type DeviceSettings, deviceSchema, type TagSettings, tagSchema } from "./settings.ts";

export const simulator: Simulator<DeviceSettings, TagSettings, FocasProgram> = {
  name: "focas",
  deviceSchema,
  tagSchema,
  types: [BITS],
  operations: OPERATIONS,
  errors: { names: ERRORS, range: [-0x8000, 0x7fff], badQuality: EW_DATA },
  // A unit is a path.
  hasUnits: true,
  faults: [detailedError, reject, overrun],
  compile: (blueprint) => new FocasProgram(blueprint),
  createDevice,
};

import type { Simulator } from "../../core/simulator.ts";
import { ERRORS, NOT_READY, OPERATIONS } from "./codes.ts";
import { createDevice } from "./device.ts";
import { AdsProgram } from "./program.ts";
import {
  type DeviceSettings,
  deviceSchema,
  type TagSettings,
  tagSchema,
  typeSchema,
} from "./settings.ts";
import { parseStructuredText } from "./types/dialect.ts";
import { ADS_TYPES } from "./types/elementary.ts";

export const simulator: Simulator<DeviceSettings, TagSettings, AdsProgram> = {
  name: "ads",
  deviceSchema,
  tagSchema,
  typeSchema,
  types: ADS_TYPES,
  typeDialect: parseStructuredText,
  operations: OPERATIONS,
  errors: { names: ERRORS, range: [1, 0xffff_ffff], badQuality: NOT_READY },
  hasUnits: true,
  shiftsTags: "if asked",
  compile: (blueprint) => new AdsProgram(blueprint),
  createDevice,
};

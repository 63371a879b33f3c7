import type { Simulator } from "../../core/simulator.ts";
import { EXCEPTIONS, FUNCTIONS, SERVER_DEVICE_FAILURE, UNKNOWN_FUNCTION } from "./codes.ts";
import { createDevice } from "./device.ts";
import { MODBUS_TYPES } from "./layout.ts";
import { ModbusProgram } from "./program.ts";
import { type DeviceSettings, deviceSchema, type TagSettings, tagSchema } from "./settings.ts";

export const simulator: Simulator<DeviceSettings, TagSettings, ModbusProgram> = {
  name: "modbus",
  deviceSchema,
  tagSchema,
  types: MODBUS_TYPES,
  operations: {
    ...Object.fromEntries([...FUNCTIONS.values()].map(({ name, ops }) => [name, ops])),
    [UNKNOWN_FUNCTION]: [],
  },
  errors: { names: EXCEPTIONS, range: [1, 255], badQuality: SERVER_DEVICE_FAILURE },
  hasUnits: true,
  compile: (blueprint) => new ModbusProgram(blueprint),
  createDevice,
};

// AMS port 10000, which answers in config mode too.

import { Area } from "../../../core/tags/area.ts";
import type { Logic } from "../../../core/tags/logic.ts";
import * as codes from "../codes.ts";
import type { Platform } from "../platform.ts";
import type { Region } from "../symbols/variable.ts";
import { type Service, STATE_BYTES, statusPart } from "./service.ts";

const EXTENDED_STATE_BYTES = 16;
const [DEVICE_STATE_AT, RESTARTS_AT, VERSION_AT] = [2, 4, 6];

export class SystemService implements Service {
  readonly port = codes.SYSTEM_SERVICE_PORT;
  readonly deviceInfo: Buffer;
  readonly status: Area;
  private readonly hasExtendedState: boolean;

  constructor(platform: Platform, logic: Logic) {
    this.deviceInfo = platform.deviceInfo("TwinCAT System");
    this.hasExtendedState = platform.isTwinCat3;
    this.status = new Area(logic, EXTENDED_STATE_BYTES);
    this.status.bytes.writeUInt16LE(1, DEVICE_STATE_AT);
    this.status.bytes.set(platform.version, VERSION_AT);
  }

  show(state: number, restarts: number): void {
    this.status.view.setUint16(0, state, true);
    this.status.view.setUint16(RESTARTS_AT, restarts, true);
  }

  locate(group: number, offset: number, length: number): Region | codes.Result {
    if (group === codes.DEVICE_STATE) return statusPart(this, 0, STATE_BYTES, offset, length);
    if (group !== codes.SYSTEM_STATE || !this.hasExtendedState) return codes.NOT_SUPPORTED;
    return statusPart(this, 0, EXTENDED_STATE_BYTES, offset, length);
  }
}

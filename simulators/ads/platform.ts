// What differs between the generations of TwinCAT.

import { ByteWriter } from "../../core/bytes/writer.ts";
import type { DeviceSettings } from "./settings.ts";

const DEVICE_NAME_BYTES = 16;

const GENERATIONS = {
  2: { minor: 11, build: 2300, pointerBytes: 4, packMode: 1, runtimes: [801], plc: "TCatPlcCtrl" },
  3: { minor: 1, build: 4024, pointerBytes: 8, packMode: 8, runtimes: [851], plc: "Plc30 App" },
};

export class Platform {
  readonly isTwinCat3: boolean;
  readonly pointerBytes: number;
  readonly packMode: number;
  readonly runtimes: readonly number[];
  readonly plcName: string;
  /** Major, minor and build, as they are on the wire. */
  readonly version: Buffer;

  constructor({ twincat, build, pointerBytes, runtimes }: DeviceSettings) {
    const usual = GENERATIONS[twincat];
    this.isTwinCat3 = twincat === 3;
    this.pointerBytes = pointerBytes ?? usual.pointerBytes;
    this.packMode = usual.packMode;
    this.runtimes = runtimes ?? usual.runtimes;
    this.plcName = usual.plc;
    this.version = new ByteWriter(4)
      .u8(twincat)
      .u8(usual.minor)
      .u16le(build ?? usual.build).bytes;
  }

  deviceInfo(name: string): Buffer {
    const { version } = this;
    return Buffer.concat([version, Buffer.from(name)], version.length + DEVICE_NAME_BYTES);
  }

  /** TwinCAT 2 reports every name in capitals. */
  spell(name: string): string {
    return this.isTwinCat3 ? name : name.toUpperCase();
  }
}

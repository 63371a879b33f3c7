// One PLC runtime: its memory, types and handles, and what its index groups lead to.

import { Area } from "../../../core/tags/area.ts";
import type { Logic } from "../../../core/tags/logic.ts";
import type { TagTable } from "../../../core/tags/tag-table.ts";
import type { TypeLibrary } from "../../../core/tags/type-library.ts";
import * as codes from "../codes.ts";
import type { Platform } from "../platform.ts";
import type { DeviceSettings } from "../settings.ts";
import { type Handled, Handles } from "../symbols/handles.ts";
import { Memory } from "../symbols/memory.ts";
import { bindMethod } from "../symbols/methods.ts";
import { normalised, resolvePath } from "../symbols/path.ts";
import { encodeUpload, type Upload } from "../symbols/upload.ts";
import { bytesIn, type Region, type Variable } from "../symbols/variable.ts";
import { type PlcType, unaliased } from "../types/plc-type.ts";
import { TypeTable } from "../types/type-table.ts";
import { type Service, STATE_BYTES, statusPart } from "./service.ts";

export interface RuntimeParts {
  settings: DeviceSettings;
  types: TypeLibrary;
  tags: TagTable;
  logic: Logic;
}

export class Runtime implements Service {
  readonly port: number;
  readonly platform: Platform;
  readonly settings: DeviceSettings;
  readonly deviceInfo: Buffer;
  /** The states, and then the symbol version. */
  readonly status: Area;
  readonly memory = new Memory();
  readonly types: TypeTable;
  readonly handles: Handles;
  private readonly tags: TagTable;
  private encoded: Upload | undefined;

  constructor(port: number, platform: Platform, { settings, types, tags, logic }: RuntimeParts) {
    this.port = port;
    this.platform = platform;
    this.settings = settings;
    this.tags = tags;
    this.deviceInfo = platform.deviceInfo(platform.plcName);
    this.status = new Area(logic, STATE_BYTES + 1);
    this.types = new TypeTable(types, platform, this.memory.pointerCodec(platform.pointerBytes));
    this.handles = new Handles(settings.limits.handles);
  }

  show(state: number, symbolVersion: number): void {
    this.status.view.setUint16(0, state, true);
    this.status.view.setUint8(STATE_BYTES, symbolVersion);
    this.handles.setVersion(symbolVersion);
  }

  locate(group: number, offset: number, length: number): Region | codes.Result {
    switch (group) {
      case codes.VALUE_BY_HANDLE: {
        const target = this.handles.get(offset);
        if (target?.call) return codes.INVALID_ACCESS;
        return target ? startOf(this.current(target), length) : codes.SYMBOL_VERSION_INVALID;
      }
      case codes.DEVICE_STATE:
        return statusPart(this, 0, STATE_BYTES, offset, length);
      case codes.SYMBOL_VERSION:
        return statusPart(this, STATE_BYTES, 1, offset, length);
      default:
        return this.memory.regionAt(group, offset, length);
    }
  }

  find(name: string): Variable | codes.Result {
    return resolvePath(name, this.memory);
  }

  /** A variable, or for `path#name` a method of one. */
  findForHandle(name: string): Handled | codes.Result {
    const [path = "", methodName, ...rest] = name.split("#", 3);
    const variable = this.find(path);
    if (typeof variable === "number") return variable;
    const key = normalised(variable.path);
    if (methodName === undefined) return { name: key, variable };
    const method = unaliased(variable.type).methods?.get(methodName.trim().toUpperCase());
    if (!method || rest.length > 0) return codes.SYMBOL_NOT_FOUND;
    return {
      name: `${key}#${method.name}`,
      variable,
      call: bindMethod(method, variable, this.tags),
    };
  }

  /** A handle's path is followed anew each time if it passes through a pointer. */
  current({ variable }: Handled): Variable | codes.Result {
    return variable.through ? this.find(variable.path) : variable;
  }

  typeNamed(name: string): PlcType | undefined {
    const type = this.types.byName.get(name.trim().toUpperCase());
    return type && this.lists(type) ? type : undefined;
  }

  upload(): Upload {
    this.encoded ??= encodeUpload(
      [...this.memory.symbols.values()],
      [...this.types.byName.values()].filter((type) => this.lists(type)),
      this.platform,
    );
    return this.encoded;
  }

  private lists({ isElementary }: PlcType): boolean {
    return this.platform.isTwinCat3 || !isElementary;
  }
}

/** No more than the first `length` bytes. */
export function startOf(found: Region | codes.Result, length: number): Region | codes.Result {
  if (typeof found === "number" || length >= bytesIn(found)) return found;
  return { space: found.space, start: found.start, end: found.start + length * 8 };
}

// Says what one read, write or subscription asks for, alone or in a sum.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { Item, Op } from "../../../core/operation.ts";
import * as codes from "../codes.ts";
import type { AdsProgram } from "../program.ts";
import { nameIn } from "../services/access.ts";
import { startOf } from "../services/runtime.ts";
import type { Region } from "../symbols/variable.ts";

export interface Described extends Item {
  name: codes.OperationName;
}

/** The index groups that hold no tags. */
const OTHER_GROUPS: Record<number, codes.OperationName> = {
  [codes.DEVICE_STATE]: "read-state",
  [codes.SYSTEM_STATE]: "read-state",
  [codes.TASK_DATA]: "read-state",
  [codes.SYMBOL_VERSION]: "read-symbol-version",
  [codes.SYMBOL_UPLOAD]: "upload",
  [codes.SYMBOL_UPLOAD_SIZE]: "upload",
  [codes.TYPE_UPLOAD]: "upload",
  [codes.UPLOAD_INFO]: "upload",
};

const BY_NAME: Record<number, codes.OperationName> = {
  [codes.VALUE_BY_NAME]: "read-by-name",
  [codes.HANDLE_BY_NAME]: "get-handle",
  [codes.ADDRESS_BY_NAME]: "symbol-info",
  [codes.SYMBOL_BY_NAME]: "symbol-info",
  [codes.TYPE_BY_NAME]: "type-info",
};

export function opOf(name: codes.OperationName): Op | undefined {
  const ops: readonly Op[] = codes.OPERATIONS[name];
  return ops.length === 1 ? ops[0] : undefined;
}

/** Outside a sum, `fields` and `data` are one reader. */
export function describeItem(
  program: AdsProgram,
  port: number,
  command: number,
  fields: ByteReader,
  data: ByteReader,
): Described {
  if (command === codes.DELETE_NOTIFICATION) {
    return { name: "delete-notification", address: `notification ${fields.u32le()}` };
  }
  const [group, offset, length] = [fields.u32le(), fields.u32le(), fields.u32le()];
  const place = placeOf(program, port, group, offset, length);
  const way = group === codes.VALUE_BY_HANDLE ? "handle" : "address";
  if (command === codes.ADD_NOTIFICATION) return { ...place, name: "add-notification" };
  if (command === codes.READ) return { ...place, name: OTHER_GROUPS[group] ?? `read-by-${way}` };
  if (command === codes.WRITE) {
    if (group !== codes.RELEASE_HANDLE)
      return { ...place, name: `write-by-${way}`, data: data.bytes(data.remaining) };
    const { address } = placeOf(
      program,
      port,
      codes.VALUE_BY_HANDLE,
      data.remaining === 4 ? data.u32le() : 0,
      0,
    );
    return { address, name: "release-handle" };
  }
  fields.skip(4);
  if (group === codes.VALUE_BY_HANDLE)
    return { ...placeOf(program, port, group, offset, Infinity), name: "call-method" };
  const name = BY_NAME[group];
  if (!name) return { name: "unknown-request", address: place.address };
  const path = nameIn(data);
  const found =
    name === "type-info" ? undefined : program.runtimeAt(port)?.find(path.split("#", 1)[0] ?? "");
  return { name, address: program.addressIn(port, path), span: spanOf(found) };
}

export function placeOf(
  program: AdsProgram,
  port: number,
  group: number,
  offset: number,
  length: number,
): Pick<Item, "address" | "span"> {
  const runtime = program.runtimeAt(port);
  const target = group === codes.VALUE_BY_HANDLE ? runtime?.handles.recall(offset) : undefined;
  if (runtime && target) {
    const method = target.call ? target.name.slice(target.name.indexOf("#")) : "";
    const address = program.addressIn(port, target.variable.path + method);
    return { address, span: spanOf(startOf(runtime.current(target), length)) };
  }
  const address = program.addressIn(port, `0x${group.toString(16).toUpperCase()}:${offset}`);
  return { address, span: spanOf(runtime?.memory.regionAt(group, offset, length)) };
}

function spanOf(found: Region | codes.Result | undefined): Region | undefined {
  return typeof found === "number" ? undefined : found;
}

// The services that get and set attributes, for any object.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "./codes.ts";
import type { Message } from "./message.ts";
import { ABSENT, ATTRIBUTE, END } from "./path.ts";

export interface Attribute {
  get(out: ByteWriter): unknown;
  /** Returns false for a value that it cannot take. */
  set?(data: ByteReader): boolean;
}

export type Attributes = Readonly<Record<number, Attribute>>;

/** `all` is what Get Attributes All gives, where the object has that service. */
export function serveAttributes(
  attributes: Attributes,
  { service, path, data }: Message,
  out: ByteWriter,
  all?: readonly number[],
): codes.Status {
  const id = path.take(ATTRIBUTE);
  if (!path.isAt(END)) return codes.PATH_SEGMENT_ERROR;
  switch (service) {
    case codes.GET_ATTRIBUTES_ALL:
      for (const each of all ?? []) attributes[each]?.get(out);
      return all ? codes.OK : codes.SERVICE_NOT_SUPPORTED;
    case codes.GET_ATTRIBUTE_SINGLE:
      return id === ABSENT ? codes.PATH_SEGMENT_ERROR : get(attributes[id], out);
    case codes.SET_ATTRIBUTE_SINGLE:
      return id === ABSENT ? codes.PATH_SEGMENT_ERROR : set(attributes[id], data);
    case codes.GET_ATTRIBUTE_LIST:
    case codes.SET_ATTRIBUTE_LIST:
      return serveList(attributes, service === codes.SET_ATTRIBUTE_LIST, data, out);
    default:
      return codes.SERVICE_NOT_SUPPORTED;
  }
}

function get(attribute: Attribute | undefined, out: ByteWriter): codes.Status {
  attribute?.get(out);
  return attribute ? codes.OK : codes.ATTRIBUTE_NOT_SUPPORTED;
}

function set(attribute: Attribute | undefined, data: ByteReader): codes.Status {
  if (!attribute) return codes.ATTRIBUTE_NOT_SUPPORTED;
  if (!attribute.set) return codes.ATTRIBUTE_NOT_SETTABLE;
  return attribute.set(data) ? codes.OK : codes.INVALID_ATTRIBUTE_VALUE;
}

function serveList(
  attributes: Attributes,
  isSet: boolean,
  data: ByteReader,
  out: ByteWriter,
): codes.Status {
  const count = data.u16le();
  const countAt = out.reserve(2);
  let outcome = codes.OK;
  let done = 0;
  // After a value that could not be set, nothing tells where the next one starts.
  for (; done < count && !(isSet && outcome !== codes.OK); done++) {
    const id = data.u16le();
    const statusAt = out.u16le(id).reserve(2);
    const status = isSet ? set(attributes[id], data) : get(attributes[id], out);
    out.view.setUint16(statusAt, status, true);
    if (status !== codes.OK) outcome = codes.ATTRIBUTE_LIST_ERROR;
  }
  out.view.setUint16(countAt, done, true);
  return outcome;
}

// What a tag service's data asks for. Serving and describing both read it from here.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import * as enip from "../enip/codes.ts";
import * as codes from "./codes.ts";
import type { Element } from "./shape.ts";
import type { Target } from "./target.ts";

const UNMASKABLE = [codes.BOOL, 0xca, 0xcb, codes.SHORT_STRING, codes.STRUCTURE];

/** One of these is aimed at request after request, so that none is allocated. */
export class Transfer {
  count = 0;
  /** The bytes that earlier fragments have carried. */
  skipped = 0;
  /** The bytes after those: all that are left for a read, and those in this request for a write. */
  length = 0;

  /** Leaves `data` at a write's values or masks. What follows those is ignored, as by Logix. */
  parse(service: number, target: Target, data: ByteReader): enip.Status {
    const { element } = target;
    if (service === codes.READ_MODIFY_WRITE) return this.parseMasks(element, data);
    const isWrite = service === codes.WRITE_TAG || service === codes.WRITE_FRAGMENT;
    if (isWrite && !takeType(element, data)) return enip.TYPE_MISMATCH;
    const isFragment = service === codes.READ_FRAGMENT || service === codes.WRITE_FRAGMENT;
    this.count = data.u16le();
    this.skipped = isFragment ? data.u32le() : 0;
    this.length = this.count * element.bytes - this.skipped;
    if (this.count === 0) return enip.INVALID_PARAMETER;
    if (this.count > target.available) return enip.COUNT_PAST_END;
    if (this.length <= 0) return enip.OFFSET_PAST_END;
    if (!isWrite || element.code === codes.SHORT_STRING) return enip.OK;
    if (data.remaining < (isFragment ? 1 : this.length)) return enip.NOT_ENOUGH_DATA;
    this.length = Math.min(this.length, data.remaining);
    return enip.OK;
  }

  private parseMasks(element: Element, data: ByteReader): enip.Status {
    this.count = 1;
    this.skipped = 0;
    this.length = data.u16le();
    if (UNMASKABLE.includes(element.code) || this.length !== element.bytes)
      return enip.TYPE_MISMATCH;
    return data.remaining < 2 * this.length ? enip.NOT_ENOUGH_DATA : enip.OK;
  }
}

function takeType({ code, template }: Element, data: ByteReader): boolean {
  const given = data.u16le();
  if (template) return given === code && data.u16le() === template.handle;
  // Above a BOOL's code may stand its bit position, as the tag list gives it.
  return code === codes.BOOL ? (given & 0xf8ff) === code : given === code;
}

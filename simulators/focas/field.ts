// The CNC's values. Each has memory of its own, so that signals and faults work on it as on the PMC.

import { ByteWriter } from "../../core/bytes/writer.ts";
import { InputError } from "../../core/input/input-error.ts";
import type { Item } from "../../core/operation.ts";
import { Area } from "../../core/tags/area.ts";
import type { Codec } from "../../core/tags/codec.ts";
import { type DataType, SCALAR_TYPES, underlying } from "../../core/tags/data-type.ts";
import type { Logic } from "../../core/tags/logic.ts";
import { textCodec } from "../../core/tags/text-codec.ts";
import { type Scale, SLOT_BYTES, scaled, slotCodec } from "./layout.ts";

const scratch = new ByteWriter();

export abstract class Field {
  readonly address: string;
  readonly area: Area;
  /** What its address shows where no tag names it. */
  readonly type: DataType;

  constructor(address: string, type: DataType, area: Area) {
    this.address = address;
    this.type = type;
    this.area = area;
  }

  /** Throws InputError for a type that does not suit it. */
  abstract codecFor(type: DataType): Codec;

  get isProtected(): boolean {
    return this.area.readOnlyTags.touches(0, this.area.size * 8);
  }

  item(): Item {
    return { address: this.address, span: { space: this.area, start: 0, end: this.area.size * 8 } };
  }
}

/** One number, or one for each axis. */
export class NumberField extends Field {
  readonly scale: Scale;

  constructor(address: string, type: DataType, scale: Scale, logic: Logic) {
    super(address, type, new Area(logic, slotsOf(type) * SLOT_BYTES));
    this.scale = scale;
  }

  codecFor(type: DataType): Codec {
    if (slotsOf(type) === slotsOf(this.type)) return slotCodec(type, this.scale);
    throw new InputError(`${this.address} cannot hold ${type.name}`, ["type"]);
  }

  /** As a client gets it: an integer, with the decimals implied. */
  read(slot = 0): number {
    return scaled(this.scale, readSlot(this.area, slot));
  }

  write(values: readonly number[], slot = 0): void {
    writeSlots(this.area, slot, values);
  }
}

export class TextField extends Field {
  constructor(address: string, length: number, logic: Logic) {
    super(address, { ...SCALAR_TYPES.string, length }, new Area(logic, length));
  }

  codecFor(named: DataType): Codec {
    const type = underlying(named);
    const { size } = this.area;
    if (type.kind === "string" && type.name === "string" && (type.length ?? 0) <= size) {
      return textCodec("utf8", type.length ?? size);
    }
    throw new InputError(`${this.address} holds a string of up to ${size} bytes`, ["type"]);
  }

  /** A view of the text as a client gets it, which the next read of any field overwrites. */
  read(): Buffer {
    scratch.length = 0;
    this.area.read(0, this.area.size, scratch);
    return scratch.u8(0).bytes.subarray(0, scratch.bytes.indexOf(0));
  }
}

export function readSlot(area: Area, slot: number): number {
  scratch.length = 0;
  area.read(slot * SLOT_BYTES, SLOT_BYTES, scratch);
  return scratch.view.getFloat64(0);
}

export function writeSlots(area: Area, first: number, values: readonly number[]): void {
  scratch.length = 0;
  scratch.append(slotBytes(values));
  area.write(first * SLOT_BYTES, scratch.length, scratch, 0);
}

/** What a request does to some slots, for faults and the journal. */
export function slotItem(address: string, space: Area, first: number, count: number): Item {
  const start = first * SLOT_BYTES * 8;
  return { address, span: { space, start, end: start + count * SLOT_BYTES * 8 } };
}

export function slotBytes(values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(values.length * SLOT_BYTES);
  for (const [slot, value] of values.entries()) bytes.writeDoubleBE(value, slot * SLOT_BYTES);
  return bytes;
}

function slotsOf(type: DataType): number {
  return type.kind === "array" ? type.count * slotsOf(type.element) : 1;
}

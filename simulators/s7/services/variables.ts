// The items of a read, a write or a subscription, and the memory that each leads to.

import { type ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { AreaName } from "../address.ts";
import * as codes from "../codes.ts";
import type { Memory } from "../memory.ts";
import type { S7Program } from "../program.ts";

const ITEM = 0x12;
const ANY_POINTER = 0x10;
const ANY_POINTER_BYTES = 10;
/** A 400's short form: several ranges of DBs in one item. */
const DB_RANGES = 0xb0;
const DB_RANGE_BYTES = 5;

export const BIT = 0x01;
const BYTE = 0x02;
const PERIPHERY = 0x80;
const DB = 0x84;
const INSTANCE_DB = 0x85;
/** Each is both a type and an area. */
const [COUNTER, TIMER] = [0x1c, 0x1d];

const AREAS: ReadonlyMap<number, AreaName> = new Map([
  [0x05, "SM"],
  [0x06, "AI"],
  [0x07, "AQ"],
  [COUNTER, "C"],
  [TIMER, "T"],
  [0x81, "I"],
  [0x82, "Q"],
  [0x83, "M"],
]);

/** By the type in a request: the bytes in one element, and how a reply sends them. */
const ELEMENT_BYTES = new Uint8Array(256);
const TRANSPORTS = new Uint8Array(256);
for (const [type, bytes, transport] of [
  [BIT, 1, codes.AS_BIT],
  [BYTE, 1, codes.AS_BYTES],
  [0x03, 1, codes.AS_OCTETS], // CHAR
  [0x04, 2, codes.AS_BYTES], // WORD
  [0x05, 2, codes.AS_INTEGER], // INT
  [0x06, 4, codes.AS_BYTES], // DWORD
  [0x07, 4, codes.AS_INTEGER], // DINT
  [0x08, 4, codes.AS_REAL],
  [0x09, 2, codes.AS_BYTES], // DATE
  [0x0a, 4, codes.AS_BYTES], // TIME_OF_DAY
  [0x0b, 4, codes.AS_BYTES], // TIME
  [0x0c, 2, codes.AS_BYTES], // S5TIME
  [0x0f, 8, codes.AS_BYTES], // DATE_AND_TIME
  [0x13, 2, codes.AS_OCTETS], // WCHAR
  [COUNTER, 2, codes.AS_OCTETS],
  [TIMER, 2, codes.AS_OCTETS],
] as const) {
  ELEMENT_BYTES[type] = bytes;
  TRANSPORTS[type] = transport;
}

/** One place in memory, as a request names it. */
export class Variable {
  /** 0 for an item in a syntax that is not spoken. */
  type = 0;
  count = 0;
  db = 0;
  areaCode = 0;
  address = 0;
  /** For a DB range, how many of its item's ranges are left, itself included. Otherwise 0. */
  rangesLeft = 0;
  /** Set by `locate`. */
  memory: Memory | undefined;
  /** Where a write's value is, and how long. */
  valueAt = 0;
  valueBytes = 0;

  get bytes(): number {
    return this.count * (ELEMENT_BYTES[this.type] as number);
  }

  get bits(): number {
    return this.type === BIT ? this.count : this.bytes * 8;
  }

  get transport(): number {
    return TRANSPORTS[this.type] as number;
  }

  /** Timers and counters go by number, and everything else by bit. */
  get firstBit(): number {
    return isCountedCode(this.areaCode) ? this.address * 16 : this.address;
  }

  /** The periphery is the inputs to a read, and the outputs to a write. */
  areaName(isWrite: boolean): AreaName | number | undefined {
    if (this.areaCode === DB || this.areaCode === INSTANCE_DB) return this.db;
    if (this.areaCode === PERIPHERY) return isWrite ? "Q" : "I";
    return AREAS.get(this.areaCode);
  }

  /** Finds its memory, and returns the item's code. */
  locate(program: S7Program, isWrite: boolean): number {
    const { type, areaCode, firstBit, bits } = this;
    const name = this.areaName(isWrite);
    const memory = name === undefined ? undefined : program.memory(name);
    this.memory = memory;
    if (ELEMENT_BYTES[type] === 0) return codes.TYPE_NOT_SUPPORTED;
    if (this.rangesLeft > 0 && (isWrite || !program.settings.services.includes("db-ranges"))) {
      return codes.TYPE_NOT_SUPPORTED;
    }
    if (!memory) return codes.OBJECT_MISSING;
    if (memory.isOptimized) return codes.ITEM_ERRORS[program.settings.optimizedError];
    if (type !== areaCode && (isCountedCode(type) || isCountedCode(areaCode))) {
      return codes.TYPE_NOT_SUPPORTED;
    }
    const isWellFormed = type === BIT ? bits === 1 : bits > 0 && (firstBit & 7) === 0;
    if (!isWellFormed || firstBit + bits > memory.area.size * 8) return codes.INVALID_ADDRESS;
    if (!isWrite) return codes.SUCCESS;
    const isProtected =
      memory.isReadOnly || memory.area.readOnlyTags.touches(firstBit, firstBit + bits);
    return isProtected ? codes.ACCESS_DENIED : codes.SUCCESS;
  }
}

/** A request's variables, with each DB range as one. It can be filled again without allocating. */
export class VariableList {
  length = 0;
  /** As the request counts them. */
  items = 0;
  private readonly pool: Variable[] = [];

  at(index: number): Variable {
    return this.pool[index] as Variable;
  }

  all(): Variable[] {
    return this.pool.slice(0, this.length);
  }

  parse(source: ByteReader, items: number): this {
    const { view } = source.block;
    this.length = 0;
    this.items = items;
    for (let item = 0; item < items; item++) {
      const isItem = source.u8() === ITEM;
      const size = source.u8();
      const at = source.skip(size);
      if (!isItem || size < 2) throw new MalformedFrame("this is not an item");
      const syntax = view.getUint8(at);
      if (syntax === ANY_POINTER && size === ANY_POINTER_BYTES) {
        const place = view.getUint32(at + 6);
        const count = view.getUint16(at + 2);
        const db = view.getUint16(at + 4);
        this.add(view.getUint8(at + 1), count, db, place >>> 24, place & 0xff_ffff, 0);
      } else if (syntax === DB_RANGES) this.addRanges(view, at, size);
      else this.add(0, 0, 0, 0, 0, 0);
    }
    if (items === 0 || source.remaining > 0) throw new MalformedFrame("the count is wrong");
    return this;
  }

  /** Finds each value of a write. Every one but the last is padded to an even length. */
  parseValues(data: ByteReader): this {
    for (let index = 0; index < this.length; index++) {
      const variable = this.at(index);
      if (index > 0) data.skip(this.at(index - 1).valueBytes & 1);
      data.skip(1);
      variable.valueBytes = codes.dataBytes(data.u8(), data.u16be());
      variable.valueAt = data.skip(variable.valueBytes);
    }
    return this;
  }

  private addRanges(view: DataView, start: number, size: number): void {
    const ranges = view.getUint8(start + 1);
    if (ranges === 0 || size !== 2 + ranges * DB_RANGE_BYTES) {
      throw new MalformedFrame("the count of ranges is wrong");
    }
    for (let range = 0; range < ranges; range++) {
      const at = start + 2 + range * DB_RANGE_BYTES;
      const address = view.getUint16(at + 3) * 8;
      this.add(BYTE, view.getUint8(at), view.getUint16(at + 1), DB, address, ranges - range);
    }
  }

  private add(
    type: number,
    count: number,
    db: number,
    areaCode: number,
    address: number,
    rangesLeft: number,
  ): void {
    if (this.length === this.pool.length) this.pool.push(new Variable());
    const variable = this.at(this.length++);
    variable.type = type;
    variable.count = count;
    variable.db = db;
    variable.areaCode = areaCode;
    variable.address = address;
    variable.rangesLeft = rangesLeft;
  }
}

function isCountedCode(code: number): boolean {
  return code === COUNTER || code === TIMER;
}

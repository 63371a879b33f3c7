// How values lie in a controller's memory, and the templates that tell clients so.

import { crc16 } from "../../../core/bytes/crc16.ts";
import { InputError, within } from "../../../core/input/input-error.ts";
import {
  alignUp,
  arrayCodec,
  bitCodec,
  type Codec,
  convertedCodec,
  numberCodec,
  structCodec,
} from "../../../core/tags/codec.ts";
import {
  type ArrayType,
  arrayOf,
  type DataType,
  SCALAR_TYPES,
  type StringType,
  type StructType,
  underlying,
} from "../../../core/tags/data-type.ts";
import { instructionType } from "../instructions.ts";
import { countedStringCodec } from "../strings.ts";
import * as codes from "./codes.ts";
import { checkName, NameTable } from "./names.ts";
import type { DeviceSettings } from "./settings.ts";
import { type Element, type Member, NO_BIT, type Shape, type Template } from "./shape.ts";

const { bool, int8, int32 } = SCALAR_TYPES;
const DWORD_BITS = 32;
const STRING_CAPACITY = 82;
const STRING_ID = 0x0fce;
const SHORT_STRING_CAPACITY = 80;
const FIRST_TEMPLATE_ID = 0x100;
const TEMPLATE_IDS = 0xe00;
const MOST_DIMENSIONS = 3;
/** From this firmware on, a structure that holds an 8-byte value is padded to 8. */
const FIRST_PADDED_MAJOR = 27;

const INSTRUCTION_IDS = new Map<DataType, number>([
  [instructionType("timer", int32), 0x0f83],
  [instructionType("counter", int32), 0x0f82],
  [instructionType("control", int32), 0x0f81],
]);

/** The instructions' structures, and Logix's own names for the atomic types. */
export const LOGIX_TYPES: readonly DataType[] = [
  ...INSTRUCTION_IDS.keys(),
  ...codes.ATOMS.map(([, name, stored]) => ({
    ...SCALAR_TYPES[stored as "int8"],
    name: name.toLowerCase(),
  })),
];

const ATOMIC_SHAPES = new Map<string, Omit<Shape, "type">>();
for (const [code, name, stored] of codes.ATOMS) {
  const codec = numberCodec(stored, "LE") as Codec;
  const element = { name, code, bytes: codec.bits / 8, template: undefined };
  for (const key of [name.toLowerCase(), stored]) {
    if (!ATOMIC_SHAPES.has(key))
      ATOMIC_SHAPES.set(key, { codec, element, dimensions: [], count: 1 });
  }
}
const BOOL_ELEMENT: Element = { name: "BOOL", code: codes.BOOL, bytes: 1, template: undefined };
const DWORD_ELEMENT = ATOMIC_SHAPES.get("dword")?.element as Element;
const BYTE_BOOL = convertedCodec(numberCodec("uint8", "LE") as Codec, Boolean, Number);
const BIT_SHAPE = single(bool, bitCodec, BOOL_ELEMENT);

export class Layout {
  readonly structures = new Map<number, Element>();
  private readonly shapes = new Map<DataType, Shape>();
  private readonly strings = new Map<string, Shape>();
  private readonly settings: DeviceSettings;
  private readonly shifts: number;
  private userTypes = 0;

  constructor(settings: DeviceSettings, shifts: number) {
    this.settings = settings;
    this.shifts = shifts;
  }

  shapeOf(type: DataType): Shape {
    const shape = this.shapes.get(type) ?? this.build(type);
    this.shapes.set(type, shape);
    return shape;
  }

  private build(named: DataType): Shape {
    const type = underlying(named);
    if (type.kind === "bool") return single(named, BYTE_BOOL, BOOL_ELEMENT);
    if (type.kind === "array") return this.buildArray(type);
    if (type.name === "string") return this.buildString(named as StringType);
    if (type !== named) return this.shapeOf(type);
    if (type.kind === "struct") return this.buildStruct(type);
    const atom = ATOMIC_SHAPES.get(type.kind === "enum" ? underlying(type.base).name : type.name);
    if (!atom) throw new InputError(`Logix has no ${type.name}; use a number or a string`);
    return single(type, atom.codec, atom.element);
  }

  private buildArray(type: ArrayType): Shape {
    const { family, boolArrays = family === "logix" ? "dwords" : "bytes" } = this.settings;
    const dimensions = type.dimensions.map(({ count }) => count);
    if (type.element.kind === "array" || dimensions.length > MOST_DIMENSIONS) {
      throw new InputError("an array has up to three dimensions, as in int32[2,3,4]");
    }
    if (type.dimensions.some(({ lower }) => lower !== 0)) {
      throw new InputError("a Logix array starts at 0");
    }
    if (type.element.kind !== "bool" || boolArrays === "bytes") {
      const { codec, element } = this.shapeOf(type.element);
      const whole = arrayCodec(codec, type.count, Math.max(DWORD_BITS, codec.alignment));
      return { type, codec: whole, element, dimensions, count: type.count };
    }
    if (dimensions.length > 1 || type.count % DWORD_BITS !== 0) {
      throw new InputError(
        `a BOOL array has one dimension, in multiples of 32; use bool[${alignUp(type.count, DWORD_BITS)}]`,
      );
    }
    const count = type.count / DWORD_BITS;
    const codec = arrayCodec(bitCodec, type.count, DWORD_BITS);
    return { type, codec, element: DWORD_ELEMENT, dimensions: [count], count };
  }

  /** An alias gives a string type its name. Without one, `string(20)` is STRING20. */
  private buildString(type: StringType): Shape {
    if (this.settings.family === "micro800") {
      const capacity = type.length ?? SHORT_STRING_CAPACITY;
      if (capacity > 255) throw new InputError("a Micro800 string holds up to 255 bytes");
      const bytes = capacity + 1;
      const element = { name: "STRING", code: codes.SHORT_STRING, bytes, template: undefined };
      return single(type, countedStringCodec(1, capacity, bytes), element);
    }
    const capacity = type.length ?? STRING_CAPACITY;
    const name = type.aliasOf ? type.name : `STRING${capacity === STRING_CAPACITY ? "" : capacity}`;
    const known = this.strings.get(name);
    if (known) return known;
    const characters = arrayOf(int8, [{ lower: 0, count: capacity }]);
    const members = [
      { name: "LEN", shape: this.shapeOf(int32), offset: 0, bit: NO_BIT },
      { name: "DATA", shape: this.shapeOf(characters), offset: 4, bit: NO_BIT },
    ];
    const bytes = alignUp(4 + capacity, 4);
    const element = this.define(
      name,
      members,
      [],
      bytes,
      name === "STRING" ? STRING_ID : undefined,
    );
    const shape = single(type, countedStringCodec(4, capacity, bytes), element);
    this.strings.set(name, shape);
    return shape;
  }

  private buildStruct(type: StructType): Shape {
    const id = INSTRUCTION_IDS.get(type);
    const { members, hidden, end } = id ? this.placeInstruction(type) : this.placeMembers(type);
    const isPadded = this.settings.identity.revision.major >= FIRST_PADDED_MAJOR;
    const isWide = isPadded && members.some(({ shape }) => shape.codec.alignment > DWORD_BITS);
    const alignment = isWide ? 8 : 4;
    const bytes = alignUp(end, alignment);
    const parts = new Map(
      members
        .filter((member) => !hidden.includes(member))
        .map(({ name, shape, offset, bit }) => [
          name,
          { codec: shape.codec, offset: offset * 8 + Math.max(0, bit) },
        ]),
    );
    const element = this.define(
      id ? type.name.toUpperCase() : type.name,
      members,
      hidden,
      bytes,
      id,
    );
    return single(type, structCodec(parts, bytes * 8, alignment * 8), element);
  }

  /** A hidden status word holds the flags from its top bit down, and two numbers follow it. */
  private placeInstruction(type: StructType): Placed {
    const shape = this.shapeOf(int32);
    const status = { name: "Control", shape, offset: 0, bit: NO_BIT };
    const members = [...type.members.keys()].map((name, index) =>
      index < 2
        ? { name, shape, offset: 4 + 4 * index, bit: NO_BIT }
        : { name, shape: BIT_SHAPE, offset: 3, bit: 9 - index },
    );
    return { members: [status, ...members], hidden: [status], end: 12 };
  }

  /** BOOLs that follow each other share a hidden SINT. */
  private placeMembers(type: StructType): Placed {
    const members: Member[] = [];
    const hidden: Member[] = [];
    let end = 0;
    for (const [name, memberType] of type.members) {
      const shape = within([name], () => {
        checkName(name);
        const own = this.shapeOf(memberType);
        if (own.dimensions.length > 1) throw new InputError("a member has at most one dimension");
        if (own.count > 0xffff) throw new InputError("a member has at most 65535 elements");
        return own;
      });
      if (memberType.kind !== "bool") {
        const offset = alignUp(end, shape.codec.alignment / 8);
        members.push({ name, shape, offset, bit: NO_BIT });
        end = offset + shape.codec.bits / 8;
        continue;
      }
      const lastBit = members.at(-1)?.bit ?? NO_BIT;
      const bit = (lastBit + 1) % 8;
      if (bit === 0) {
        const hostName = `ZZZZZZZZZZ${type.name.slice(0, 10)}${members.length}`;
        const host = { name: hostName, shape: this.shapeOf(int8), offset: end++, bit: NO_BIT };
        members.push(host);
        hidden.push(host);
      }
      members.push({ name, shape: BIT_SHAPE, offset: end - 1, bit });
    }
    return { members, hidden, end };
  }

  private define(
    name: string,
    members: Member[],
    hidden: Member[],
    bytes: number,
    predefinedId: number | undefined,
  ): Element {
    checkName(name);
    const visible = new NameTable<Member>();
    for (const member of members) {
      if (visible.named(member.name)) {
        throw new InputError(`${name} has ${member.name} twice: Logix ignores letter case`);
      }
      if (!hidden.includes(member)) visible.add(member.name, member);
    }
    if (this.userTypes >= TEMPLATE_IDS)
      throw new InputError(`is one of more than ${TEMPLATE_IDS} types`);
    const stored = members.filter(({ bit }) => bit === NO_BIT);
    const signature = [name, ...stored.map(({ shape }) => signatureOf(shape))].join();
    const text = Buffer.from(signature);
    const template: Template = {
      id: predefinedId ?? FIRST_TEMPLATE_ID + ((this.userTypes++ + this.shifts) % TEMPLATE_IDS),
      handle: predefinedId ?? crc16(text, 0, text.length, this.shifts & 0xffff),
      isPredefined: predefinedId !== undefined,
      members,
      visible,
      signature,
    };
    const element = { name, code: codes.STRUCTURE, bytes, template };
    this.structures.set(template.id, element);
    return element;
  }
}

interface Placed {
  members: Member[];
  hidden: Member[];
  end: number;
}

function single(type: DataType, codec: Codec, element: Element): Shape {
  return { type, codec, element, dimensions: [], count: 1 };
}

function signatureOf({ type, element }: Shape): string {
  if (type.kind !== "array") return element.template?.signature ?? element.name;
  const name = type.element.kind === "bool" ? "BOOL" : element.name;
  return `${element.template?.signature ?? name}[${type.count}]`;
}

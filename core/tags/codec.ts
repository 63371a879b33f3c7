// How values lie in memory. Each protocol assembles its own layout from these pieces.

import { getBit, setBit } from "../bytes/copy.ts";
import { within } from "../input/input-error.ts";
import type { DataType, StructType, Value } from "./data-type.ts";

/** Sizes and positions are in bits, because several devices pack their booleans. */
export interface Codec {
  readonly bits: number;
  /** A value of this type starts on a multiple of this. */
  readonly alignment: number;
  /** Never throws, whatever a client left in the bytes. */
  read(bytes: Buffer, bit: number): Value;
  /** Never throws: what does not fit is cut. */
  write(bytes: Buffer, bit: number, value: Value): void;
  /** Throws InputError for a value of the right type that `write` would cut. */
  check?(value: Value): void;
  /** Prepares zeroed memory, where zeros are not a valid value. */
  initialise?(bytes: Buffer, bit: number): void;
  /** An element by its flat index, or a member by its name. */
  part?(key: number | string): Part | undefined;
}

export interface Part {
  codec: Codec;
  offset: number;
}

export type Endianness = "BE" | "LE";

export const bitCodec: Codec = {
  bits: 1,
  alignment: 1,
  read: getBit,
  write: (bytes, bit, value) => setBit(bytes, bit, value as boolean),
};

const NUMBER_FORMATS: Record<string, [bytes: number, method: string]> = {
  int8: [1, "Int8"],
  uint8: [1, "UInt8"],
  int16: [2, "Int16"],
  uint16: [2, "UInt16"],
  int32: [4, "Int32"],
  uint32: [4, "UInt32"],
  int64: [8, "BigInt64"],
  uint64: [8, "BigUInt64"],
  float32: [4, "Float"],
  float64: [8, "Double"],
};

/** The codec of a built-in integer or float, aligned to its size. Undefined for other names. */
export function numberCodec(typeName: string, endianness: Endianness): Codec | undefined {
  if (!Object.hasOwn(NUMBER_FORMATS, typeName)) return undefined;
  const [size, format] = NUMBER_FORMATS[typeName] as [number, string];
  const method = size === 1 ? format : format + endianness;
  const read = Buffer.prototype[`read${method}`] as (offset: number) => number | bigint;
  const write = Buffer.prototype[`write${method}`] as (value: Value, offset: number) => void;
  const tidy = typeName === "float32" ? shortestFloat32 : undefined;
  return {
    bits: size * 8,
    alignment: size * 8,
    read(bytes, bit) {
      const value = read.call(bytes, bit >>> 3);
      return tidy ? tidy(value as number) : value;
    },
    write: (bytes, bit, value) => write.call(bytes, value, bit >>> 3),
  };
}

/** The shortest decimal with the same 32 bits, so that 0.1 reads back as 0.1. */
function shortestFloat32(value: number): number {
  if (value === 0) return value;
  for (let digits = 6; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}

/** A value that is stored as a number of another meaning. */
export function convertedCodec<Shown extends Value>(
  stored: Codec,
  show: (stored: number) => Shown,
  store: (shown: Shown) => number,
): Codec {
  return {
    bits: stored.bits,
    alignment: stored.alignment,
    read: (bytes, bit) => show(stored.read(bytes, bit) as number),
    write: (bytes, bit, value) => stored.write(bytes, bit, store(value as Shown)),
  };
}

export function alignUp(bits: number, alignment: number): number {
  return Math.ceil(bits / alignment) * alignment;
}

/** Elements side by side. The whole is padded to `alignment`. */
export function arrayCodec(element: Codec, count: number, alignment = element.alignment): Codec {
  const stride = alignUp(element.bits, element.alignment);
  const { check, initialise } = element;
  return {
    bits: alignUp(stride * count, alignment),
    alignment,
    read(bytes, bit) {
      return Array.from({ length: count }, (_, index) => element.read(bytes, bit + index * stride));
    },
    write(bytes, bit, value) {
      for (let index = 0; index < count; index++) {
        element.write(bytes, bit + index * stride, (value as Value[])[index] as Value);
      }
    },
    check:
      check &&
      ((value) => {
        for (const [index, each] of (value as Value[]).entries())
          within([index], () => check(each));
      }),
    initialise:
      initialise &&
      ((bytes, bit) => {
        for (let index = 0; index < count; index++) initialise(bytes, bit + index * stride);
      }),
    part: (index) => ({ codec: element, offset: (index as number) * stride }),
  };
}

/** Members in order, each at its own alignment. The whole aligns to its strictest member. */
export function alignedStructCodec(
  { members }: StructType,
  codecFor: (member: DataType) => Codec,
  leastAlignment: number,
): Codec {
  const parts = new Map<string, Part>();
  let end = 0;
  let alignment = leastAlignment;
  for (const [name, member] of members) {
    const codec = codecFor(member);
    const offset = alignUp(end, codec.alignment);
    parts.set(name, { codec, offset });
    end = offset + codec.bits;
    alignment = Math.max(alignment, codec.alignment);
  }
  return structCodec(parts, alignUp(end, alignment), alignment);
}

/** Members at the given offsets. */
export function structCodec(
  parts: ReadonlyMap<string, Part>,
  bits: number,
  alignment: number,
): Codec {
  const members = [...parts];
  const memberOf = (value: Value, name: string): Value =>
    (value as Record<string, Value>)[name] as Value;
  return {
    bits,
    alignment,
    read(bytes, bit) {
      return Object.fromEntries(
        members.map(([name, { codec, offset }]) => [name, codec.read(bytes, bit + offset)]),
      );
    },
    write(bytes, bit, value) {
      for (const [name, { codec, offset }] of members) {
        codec.write(bytes, bit + offset, memberOf(value, name));
      }
    },
    check(value) {
      for (const [name, { codec }] of members) {
        within([name], () => codec.check?.(memberOf(value, name)));
      }
    },
    initialise(bytes, bit) {
      for (const [, { codec, offset }] of members) codec.initialise?.(bytes, bit + offset);
    },
    part: (name) => parts.get(name as string),
  };
}

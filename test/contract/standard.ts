// The standard device, restated here so that no expected value comes from a profile.

import type { Place } from "../drivers/adapter.ts";
import type { Subject } from "../drivers/subject.ts";

export interface StandardTag extends Place {
  value: unknown;
}

type Typed = Omit<StandardTag, "address">;

const scalar = (type: string, value: unknown): Typed => ({ type, value });

export function array(type: string, count: number, element: (i: number) => unknown): Typed {
  return { type, count, value: Array.from({ length: count }, (_, i) => element(i)) };
}

const TAGS: Record<string, Typed> = {
  bool: scalar("bool", true),
  bool_array: array("bool", 10, (i) => i % 3 === 0),
  int16: scalar("int16", -12345),
  int16_array: array("int16", 10, (i) => 100 * i - 500),
  int16_big: array("int16", 500, (i) => ((258 + 514 * i) << 16) >> 16),
  int32: scalar("int32", -123456789),
  int32_array: array("int32", 10, (i) => 100001 * (i + 1)),
  int32_big: array("int32", 500, (i) => 100001 * (i + 1)),
  int64: scalar("int64", "-9007199254740993"),
  int64_array: array("int64", 10, (i) => `${10000000001 * (i + 1)}`),
  uint16: scalar("uint16", 54321),
  uint32: scalar("uint32", 4000000000),
  float32: scalar("float32", Buffer.from("449A522B", "hex").readFloatBE()),
  float32_array: array("float32", 10, (i) => i + 0.25),
  float32_big: array("float32", 500, (i) => i + 0.25),
  float64: scalar("float64", Math.PI),
  float64_array: array("float64", 10, (i) => i + 0.125),
  string: scalar("string", "simrack"),
  string_array: array("string", 10, (i) => `item${i}`),
  string_empty: scalar("string", ""),
  string_max: scalar("string", undefined),
  string_nul: scalar("string", "sim\0rack"),
  string_utf8: scalar("string", "Grüße 温度"),
  datetime: scalar("datetime", "2024-02-29T12:34:56.000Z"),
  ramp_int: scalar("int32", 0),
  ramp_float: scalar("float32", 0),
  toggle: scalar("bool", false),
  write_bool: scalar("bool", false),
  write_int: scalar("int32", 0),
  write_float: scalar("float32", 0),
  write_string: scalar("string", ""),
  write_array: array("int32", 10, () => 0),
  endian: scalar("float32", 0),
  read_only: scalar("int32", 42),
};

export const MOVING: Record<string, (t: number) => number | boolean> = {
  ramp_int: (t) => Math.floor(t) % 1001,
  ramp_float: (t) => 100 * Math.sin((2 * Math.PI * t) / 10),
  toggle: (t) => Math.floor(t * 2) % 2 === 1,
};

export const WRITES: Record<string, (tag: StandardTag) => unknown> = {
  write_bool: () => true,
  write_int: ({ type }) => (type === "int16" ? -23456 : -1234567),
  write_float: () => -273.125,
  write_string: () => "written",
  write_array: ({ count }) => Array.from({ length: count }, (_, i) => 1000 * i - 3),
  endian: () => Buffer.from("C1A2B3D4", "hex").readFloatBE(),
};

export function standardTags(subject: Subject): Record<string, StandardTag> {
  const entries = Object.entries(subject.tags).map(([name, own]) => [
    name,
    { ...TAGS[name], ...(typeof own === "string" ? { address: own } : own) },
  ]);
  return Object.fromEntries(entries);
}

/** Clients print a float32 with more or fewer digits; its 32 bits are what must agree. */
export function canonical({ type }: Place, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((element) => canonical({ type } as Place, element));
  return type === "float32" && typeof value === "number" ? Math.fround(value) : value;
}

export function isStandardTag(name: string): boolean {
  return name in TAGS;
}

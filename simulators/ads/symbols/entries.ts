// Symbols and types as they are uploaded.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { Platform } from "../platform.ts";
import type { Attributes } from "../settings.ts";
import {
  isBit,
  type Member,
  type Method,
  type Parameter,
  type PlcType,
  sizeOf,
  unaliased,
} from "../types/plc-type.ts";
import { toCodePage } from "../types/text.ts";
import type { Variable } from "./variable.ts";

const ENTRY_VERSION = 1;
const ENTRY_ALIGNMENT = 8;
const GUID_BYTES = 16;
/** pyads has room for 798 bytes of symbol entry. */
const MAX_COMMENT_LENGTH = 255;

const SYMBOL_FLAGS = { bit: 0x2, reference: 0x4, guid: 0x8, readOnly: 0x20, attributes: 0x1000 };
const TYPE_FLAGS = {
  type: 0x1,
  member: 0x2,
  reference: 0x4,
  inBits: 0x20,
  guid: 0x80,
  methods: 0x800,
  attributes: 0x1000,
  enum: 0x2000,
};
const PLC_CALLING_CONVENTION = 1;
const [INPUT, OUTPUT] = [1, 2];

/** The index group, the offset and the size. */
export function appendAddress(out: ByteWriter, { group, start, type, through }: Variable): void {
  const inBits = isBit(type);
  if (through === "pointer")
    out.u32le(inBits ? codes.BIT_THROUGH_POINTER : codes.THROUGH_POINTER).u32le(0);
  else if (through)
    out.u32le(inBits ? codes.BIT_THROUGH_REFERENCE : codes.THROUGH_REFERENCE).u32le(0);
  else if (inBits) out.u32le(group + codes.AREA_BITS).u32le(start);
  else out.u32le(group).u32le(start >>> 3);
  out.u32le(sizeOf(type));
}

export function appendSymbol(out: ByteWriter, variable: Variable, { isTwinCat3 }: Platform): void {
  const { type, space, start, end } = variable;
  const attributes = Object.entries(isTwinCat3 ? variable.attributes : {});
  const flags = flagsOf(SYMBOL_FLAGS, {
    bit: isBit(type),
    reference: unaliased(type).pointer?.isReference,
    guid: isTwinCat3,
    readOnly: space.readOnlyTags.covers(start, end),
    attributes: attributes.length,
  });
  sized(out, ENTRY_ALIGNMENT, () => {
    appendAddress(out, variable);
    out.u32le(type.code).u32le(flags);
    appendTexts(out, [variable.path, type.name, variable.comment.slice(0, MAX_COMMENT_LENGTH)]);
    if (isTwinCat3) out.append(type.guid);
    appendAttributes(out, attributes);
  });
}

/** With `member`, the short entry that a struct has for it. */
export function appendType(
  out: ByteWriter,
  type: PlcType,
  platform: Platform,
  member?: Member,
): void {
  const { isTwinCat3 } = platform;
  const own = member || type.data.aliasOf ? undefined : type;
  const dimensions = own?.data.kind === "array" ? own.data.dimensions : [];
  const members = [...(own?.members?.values() ?? [])];
  const methods = isTwinCat3 ? [...(own?.methods?.values() ?? [])] : [];
  const values = isTwinCat3 && own?.data.kind === "enum" ? [...own.data.values] : [];
  const attributes = Object.entries<string>(
    isTwinCat3 ? (member ?? type).attributes : ({} as Attributes),
  );
  const flags = flagsOf(TYPE_FLAGS, {
    type: !member,
    member,
    reference: member && type.pointer?.isReference,
    inBits: isBit(type),
    guid: isTwinCat3,
    methods: methods.length,
    attributes: attributes.length,
    enum: values.length,
  });
  const offset = (member?.offset ?? 0) / (isBit(type) ? 1 : 8);
  const behind = member ? type : (type.base ?? type.pointer?.target());
  sized(out, member ? 1 : ENTRY_ALIGNMENT, () => {
    out
      .u32le(ENTRY_VERSION)
      .zeros(8)
      .u32le(sizeOf(type))
      .u32le(offset)
      .u32le(type.code)
      .u32le(flags);
    appendTexts(
      out,
      [(member ?? type).name, behind?.name ?? "", ""],
      [dimensions.length, members.length],
    );
    for (const { lower, count } of dimensions) out.u32le(lower).u32le(count);
    for (const each of members) appendType(out, each.type, platform, each);
    if (isTwinCat3) out.append(type.guid);
    appendList(out, methods, (method, index) => appendMethod(out, method, index));
    appendAttributes(out, attributes);
    appendList(out, values, ([name, value]) => {
      const text = toCodePage(name).subarray(0, 0xff);
      const at = out.u8(text.length).append(text).u8(0).reserve(sizeOf(type));
      type.codec.write(out.bytes, at * 8, value);
    });
  });
}

function appendMethod(
  out: ByteWriter,
  { name, inputs, outputs, returns }: Method,
  index: number,
): void {
  sized(out, 1, () => {
    out.u32le(ENTRY_VERSION).u32le(index);
    if (returns)
      appendSizeAndAlignment(out, returns).zeros(4).append(returns.guid).u32le(returns.code);
    else out.zeros(3 * 4 + GUID_BYTES + 4);
    out.u32le(PLC_CALLING_CONVENTION);
    appendTexts(out, [name, returns?.name ?? "", ""], [inputs.length + outputs.length]);
    for (const input of inputs) appendParameter(out, input, INPUT);
    for (const output of outputs) appendParameter(out, output, OUTPUT);
  });
}

function appendParameter(out: ByteWriter, { name, type }: Parameter, direction: number): void {
  sized(out, 1, () => {
    appendSizeAndAlignment(out, type).u32le(type.code).u32le(direction).zeros(4);
    appendTexts(out.append(type.guid).u16le(0), [name, type.name, ""]);
  });
}

function appendSizeAndAlignment(out: ByteWriter, type: PlcType): ByteWriter {
  return out.u32le(sizeOf(type)).u32le(Math.ceil(type.codec.alignment / 8));
}

/** An entry starts with its length, which counts itself and the padding. */
function sized(out: ByteWriter, alignment: number, appendFields: () => void): void {
  const start = out.reserve(4);
  appendFields();
  out.zeros((start - out.length) & (alignment - 1));
  out.view.setUint32(start, out.length - start, true);
}

/** The lengths of the texts, then any `counts`, then the texts with their terminators. */
function appendTexts(out: ByteWriter, texts: string[], counts: number[] = []): void {
  const encoded = texts.map(toCodePage);
  for (const number of [...encoded.map(({ length }) => length), ...counts]) out.u16le(number);
  for (const text of encoded) out.append(text).u8(0);
}

function appendAttributes(out: ByteWriter, attributes: [string, string][]): void {
  appendList(out, attributes, (pair) => {
    const [name, value] = pair.map(toCodePage) as [Buffer, Buffer];
    out.u8(name.length).u8(value.length).append(name).u8(0).append(value).u8(0);
  });
}

/** An empty list is left out, along with its flag. */
function appendList<T>(out: ByteWriter, list: T[], append: (each: T, index: number) => void): void {
  if (list.length > 0) out.u16le(list.length);
  list.forEach(append);
}

function flagsOf<Flag extends string>(
  bits: Record<Flag, number>,
  isSet: Record<Flag, unknown>,
): number {
  return (Object.keys(bits) as Flag[]).reduce(
    (all, flag) => all | (isSet[flag] ? bits[flag] : 0),
    0,
  );
}

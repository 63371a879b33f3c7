// Which blocks the CPU has, and each one's header. Only DBs have contents.

import { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import type { S7Program } from "../program.ts";
import { type DeviceSettings, PLAIN_DB } from "../settings.ts";
import { DAY_MS } from "../types.ts";
import type { Call, Result } from "./envelope.ts";

interface BlockType {
  name: keyof DeviceSettings["blocks"] | "DB";
  /** As a request names it, in two ASCII characters. */
  code: number;
  /** As a block's header names it. */
  kind: number;
  flags: number;
  language: number;
}

const [LOADED, BUILT_IN] = [0x22, 0x42];
const [STL, DB, SDB] = [0x01, 0x05, 0x07];

/** In the order in which a CPU counts them. */
const BLOCK_TYPES: readonly BlockType[] = [
  { name: "OB", code: 0x3038, kind: 0x08, flags: LOADED, language: STL },
  { name: "FB", code: 0x3045, kind: 0x0e, flags: LOADED, language: STL },
  { name: "FC", code: 0x3043, kind: 0x0c, flags: LOADED, language: STL },
  { name: "DB", code: 0x3041, kind: 0x0a, flags: LOADED, language: DB },
  { name: "SDB", code: 0x3042, kind: 0x0b, flags: LOADED, language: SDB },
  { name: "SFC", code: 0x3044, kind: 0x0d, flags: BUILT_IN, language: STL },
  { name: "SFB", code: 0x3046, kind: 0x0f, flags: BUILT_IN, language: STL },
];

const INFO_BYTES = 78;
const INTERFACE_BYTES = 20;
/** A block's header and footer in load memory. */
const FRAME_BYTES = 72;
const VERSION_1_0 = 0x10;
const FIRST_DAY = Date.UTC(1984, 0, 1);

export function countBlocks({ cpu }: Conversation): Result {
  const out = new ByteWriter();
  for (const type of BLOCK_TYPES) out.u16be(type.code).u16be(numbersOf(cpu.program, type).length);
  return out.takeFrom(0);
}

export function listBlocks({ cpu }: Conversation, { payload }: Call): Result {
  const type = typeWithCode(payload.u16be());
  const numbers = type ? numbersOf(cpu.program, type) : [];
  if (!type || numbers.length === 0) return codes.NO_BLOCKS;
  const out = new ByteWriter();
  for (const number of numbers) out.u16be(number).u8(type.flags).u8(type.language);
  return out.takeFrom(0);
}

export function blockInfo({ cpu }: Conversation, { payload }: Call): Result {
  const type = typeWithCode(payload.u16be());
  const number = Number(payload.bytes(5).toString("latin1"));
  const db = type?.name === "DB" ? cpu.program.dbs.get(number) : undefined;
  if (!type || !(db || numbersOf(cpu.program, type).includes(number))) return codes.BLOCK_MISSING;
  const size = db?.area.size ?? 0;
  const { author, family, name } = db?.settings ?? PLAIN_DB;
  const age = Math.max(0, cpu.loadedAt - FIRST_DAY);
  const out = new ByteWriter();
  out.u16be(0x0100).u16be(INFO_BYTES - 4);
  out.u8(type.flags).u8(0).u16be(0x7070).u16be(0x0101);
  out.u8(type.language).u8(type.kind).u16be(number);
  out.u32be(FRAME_BYTES + INTERFACE_BYTES + size).u32be(0);
  // When the code, and then the interface, last changed.
  for (let stamp = 0; stamp < 2; stamp++) out.u32be(age % DAY_MS).u16be(Math.floor(age / DAY_MS));
  out.u16be(INTERFACE_BYTES).zeros(4).u16be(size);
  for (const text of [author, family, name]) out.append(Buffer.from(text.padEnd(8, "\0")));
  out.u8(VERSION_1_0);
  return out.zeros(INFO_BYTES - out.length).takeFrom(0);
}

function typeWithCode(code: number): BlockType | undefined {
  return BLOCK_TYPES.find((type) => type.code === code);
}

function numbersOf({ dbs, settings }: S7Program, { name }: BlockType): number[] {
  return name === "DB" ? [...dbs.keys()] : settings.blocks[name];
}

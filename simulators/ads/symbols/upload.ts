import { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Platform } from "../platform.ts";
import type { PlcType } from "../types/plc-type.ts";
import { appendSymbol, appendType } from "./entries.ts";
import type { Variable } from "./variable.ts";

const MAX_DYNAMIC_SYMBOLS = 2000;
const CODE_PAGE = 1252;
const IS_64_BIT = 1;
const LISTS_BASE_TYPES = 2;

/** A runtime's tables, encoded once for all the clients that ask. */
export interface Upload {
  symbols: Buffer;
  types: Buffer;
  /** The counts and sizes of both. */
  info: Buffer;
}

export function encodeUpload(symbols: Variable[], types: PlcType[], platform: Platform): Upload {
  const [symbolTable, typeTable] = [new ByteWriter(), new ByteWriter()];
  for (const symbol of symbols) appendSymbol(symbolTable, symbol, platform);
  for (const type of types) appendType(typeTable, type, platform);
  const info = new ByteWriter()
    .u32le(symbols.length)
    .u32le(symbolTable.length)
    .u32le(types.length)
    .u32le(typeTable.length)
    .u32le(MAX_DYNAMIC_SYMBOLS)
    .u32le(0);
  if (platform.isTwinCat3) {
    const flags = LISTS_BASE_TYPES | (platform.pointerBytes === 8 ? IS_64_BIT : 0);
    info.u32le(0).u32le(CODE_PAGE).u32le(flags).zeros(28);
  }
  return { symbols: symbolTable.takeFrom(0), types: typeTable.takeFrom(0), info: info.takeFrom(0) };
}

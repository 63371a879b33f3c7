import type { Codec } from "../../../core/tags/codec.ts";
import type { DataType } from "../../../core/tags/data-type.ts";
import type { Attributes, MethodSettings } from "../settings.ts";

/** The ADS data type of structs, function blocks and pointers. */
export const BIG_TYPE = 65;

/** A type as TwinCAT names it and lays it out. */
export interface PlcType {
  readonly name: string;
  readonly data: DataType;
  readonly codec: Codec;
  /** The ADS data type: for an array, its element's. */
  readonly code: number;
  readonly guid: Buffer;
  readonly attributes: Attributes;
  /** An alias's target, an enum's integer, or an array's element. */
  readonly base?: PlcType;
  readonly isElementary?: boolean;
  /** By name in capitals. */
  readonly members?: ReadonlyMap<string, Member>;
  /** By name in capitals. */
  readonly methods?: ReadonlyMap<string, Method>;
  readonly pointer?: Pointer;
}

/** A type that is yet to be listed, which fills in the rest. */
export type Shape = Omit<PlcType, "data" | "guid" | "attributes"> & Partial<PlcType>;

export interface Member {
  readonly name: string;
  readonly type: PlcType;
  /** In bits. */
  readonly offset: number;
  readonly attributes: Attributes;
}

export interface Method {
  readonly name: string;
  readonly settings: MethodSettings;
  readonly inputs: readonly Parameter[];
  readonly outputs: readonly Parameter[];
  readonly returns: PlcType | undefined;
}

export interface Parameter {
  readonly name: string;
  readonly type: PlcType;
}

export interface Pointer {
  readonly isReference: boolean;
  /** Looked up late, because a struct may point to its own kind. */
  target(): PlcType;
}

/** The type behind any aliases. */
export function unaliased(type: PlcType): PlcType {
  return type.data.aliasOf ? unaliased(type.base as PlcType) : type;
}

/** In bytes; a BIT travels as one. */
export function sizeOf({ codec }: PlcType): number {
  return (codec.bits + 7) >>> 3;
}

export function isBit({ codec }: PlcType): boolean {
  return codec.bits === 1;
}

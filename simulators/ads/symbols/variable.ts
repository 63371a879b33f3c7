import type { Area } from "../../../core/tags/area.ts";
import type { Span } from "../../../core/tags/space.ts";
import type { Placement } from "../../../core/tags/tag.ts";
import type { Attributes } from "../settings.ts";
import type { PlcType } from "../types/plc-type.ts";

/** Some of a PLC's memory: whole bytes, or one bit. */
export interface Region extends Span {
  readonly space: Area;
}

/** A symbol, or what a path into one leads to. */
export interface Variable extends Region {
  readonly path: string;
  readonly type: PlcType;
  /** The index group of its area. */
  readonly group: number;
  readonly attributes: Attributes;
  readonly comment: string;
  /** Set where the path passes through an address, which can change at any time. */
  readonly through?: "pointer" | "reference";
}

/** A bit travels as one byte. */
export function bytesIn({ start, end }: Span): number {
  return (end - start + 7) >>> 3;
}

export function partOf(whole: Variable, step: string, type: PlcType, offset: number): Variable {
  const start = whole.start + offset;
  const end = start + type.codec.bits;
  return { ...whole, path: whole.path + step, type, start, end, comment: "" };
}

export function placementOf({ path, type, space, start }: Variable): Placement {
  return { address: path, type: type.data, cell: space.cell(start, type.codec) };
}

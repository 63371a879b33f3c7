import type { DataType } from "../../../core/tags/data-type.ts";
import { SCALAR_TYPES } from "../../../core/tags/data-type.ts";
import { instructionType } from "../instructions.ts";

const { int16, int32, float32, string } = SCALAR_TYPES;

export const TIMER = instructionType("timer", int16);
export const COUNTER = instructionType("counter", int16, ["UA"]);
export const CONTROL = instructionType("control", int16);

export interface FileType {
  /** What a request may call it. The last is the directory's. */
  readonly codes: readonly number[];
  readonly element: DataType;
  readonly bytes: number;
  /** The type in a typed read's descriptor. */
  readonly descriptor: number;
}

export const INTEGER_DESCRIPTOR = 4;
const words = (...codes: number[]): FileType => ({
  codes,
  element: int16,
  bytes: 2,
  descriptor: INTEGER_DESCRIPTOR,
});

export const FILE_TYPES = {
  O: words(0x8b, 0x82),
  I: words(0x8c, 0x83),
  S: words(0x84),
  B: words(0x85),
  T: { codes: [0x86], element: TIMER, bytes: 6, descriptor: 5 },
  C: { codes: [0x87], element: COUNTER, bytes: 6, descriptor: 6 },
  R: { codes: [0x88], element: CONTROL, bytes: 6, descriptor: 7 },
  N: words(0x89),
  F: { codes: [0x8a], element: float32, bytes: 4, descriptor: 8 },
  ST: { codes: [0x8d], element: string, bytes: 84, descriptor: 3 },
  A: { ...words(0x8e), descriptor: 3 },
  L: { codes: [0x91], element: int32, bytes: 4, descriptor: INTEGER_DESCRIPTOR },
} satisfies Record<string, FileType>;

export type Letter = keyof typeof FILE_TYPES;
export const LETTERS = Object.keys(FILE_TYPES) as Letter[];

/** Files 0 to 8 always exist, with these types. */
export const FIXED_FILES: readonly Letter[] = ["O", "I", "S", "B", "T", "C", "R", "N", "F"];

/** Whether its elements are the slots of a rack. */
export function isImage(letter: Letter): boolean {
  return letter === "O" || letter === "I";
}

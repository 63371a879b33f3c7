// From a name such as MAIN.aAxes[2].pDrive^.rSpeed to a variable.

import { flatIndex } from "../../../core/tags/tag-table.ts";
import { INVALID_ARRAY_INDEX, type Result, SYMBOL_NOT_FOUND } from "../codes.ts";
import { type Pointer, unaliased } from "../types/plc-type.ts";

import { partOf, type Variable } from "./variable.ts";

export const MAX_PATH_LENGTH = 1000;
export const MAX_SYMBOL_NAME_LENGTH = 255;
const STEP = /\.(\w+)|\[(-?\d+(?:,-?\d+)*)\]|\^/y;

/** What a path is followed through. */
export interface Scope {
  /** By normalised name. */
  readonly symbols: ReadonlyMap<string, Variable>;
  follow(from: Variable, pointer: Pointer): Variable | Result;
}

/** Neither case nor the spaces around a name's parts count. */
export function normalised(name: string): string {
  return name
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?([.[\],^]) ?/g, "$1")
    .toUpperCase();
}

/** The longest start of a normalised path that is a symbol's name. */
export function symbolNameIn(
  path: string,
  symbols: { has(name: string): boolean },
): string | undefined {
  for (let end = Math.min(path.length, MAX_SYMBOL_NAME_LENGTH); end > 0; end--) {
    const endsName = end === path.length || ".[^".includes(path.charAt(end));
    if (endsName && symbols.has(path.slice(0, end))) return path.slice(0, end);
  }
  return undefined;
}

/** A reference leads to its target, unless it is the path's end and `keepsReference` is set. */
export function resolvePath(
  name: string,
  memory: Scope,
  keepsReference = false,
): Variable | Result {
  if (name.length > MAX_PATH_LENGTH) return SYMBOL_NOT_FOUND;
  const path = normalised(name);
  const symbolName = symbolNameIn(path, memory.symbols);
  if (symbolName === undefined) return SYMBOL_NOT_FOUND;
  let found: Variable | Result = memory.symbols.get(symbolName) as Variable;
  let indices: number[] = [];
  for (let position = symbolName.length; position < path.length; position = STEP.lastIndex) {
    found = behindReference(found, memory);
    if (typeof found === "number") return found;
    STEP.lastIndex = position;
    const [step, member, numbers] = STEP.exec(path) ?? [];
    if (step === undefined || (indices.length > 0 && numbers === undefined))
      return SYMBOL_NOT_FOUND;
    const type = unaliased(found.type);
    if (numbers !== undefined) {
      // [1][2] and [1,2] are the same element of an array with two dimensions.
      indices.push(...numbers.split(",").map(Number));
      if (type.data.kind !== "array" || !type.base) return SYMBOL_NOT_FOUND;
      if (indices.length < type.data.dimensions.length) continue;
      const index = flatIndex(type.data, indices);
      if (index === undefined) return INVALID_ARRAY_INDEX;
      found = partOf(found, `[${indices}]`, type.base, index * type.base.codec.bits);
      indices = [];
    } else if (member !== undefined) found = memberOf(found, member);
    else found = type.pointer ? memory.follow(found, type.pointer) : SYMBOL_NOT_FOUND;
  }
  if (indices.length > 0) return INVALID_ARRAY_INDEX;
  return keepsReference ? found : behindReference(found, memory);
}

function memberOf(whole: Variable, capitals: string): Variable | Result {
  const member = unaliased(whole.type).members?.get(capitals);
  if (!member) return SYMBOL_NOT_FOUND;
  const { name, type, offset, attributes } = member;
  return { ...partOf(whole, `.${name}`, type, offset), attributes };
}

function behindReference(found: Variable | Result, memory: Scope): Variable | Result {
  if (typeof found === "number") return found;
  const { pointer } = unaliased(found.type);
  return pointer?.isReference ? memory.follow(found, pointer) : found;
}

// Types as Structured Text spells them: DINT, ARRAY [1..3] OF REAL, POINTER TO ST_Point.

import { arrayOf, type DataType, type StringType } from "../../../core/tags/data-type.ts";
import { parseDimension, type TypeLibrary } from "../../../core/tags/type-library.ts";
import { ELEMENTARY } from "./elementary.ts";

/** Also bounds the nesting, and with it the stack. */
const MAX_SPELLING_LENGTH = 500;
const ARRAY = /^ARRAY\s*\[([^\]]+)\]\s*OF\s+(.+)$/i;
const POINTER = /^(POINTER|REFERENCE)\s+TO\s+(.+)$/i;

const PROFILE_NAMES = new Map([
  ...Object.entries(ELEMENTARY).map(([own, { name }]): [string, string] => [name, own]),
  ["DT", "datetime"],
  ["TOD", "time_of_day"],
]);

/** Its value is text: the path of the variable that it points to. */
export interface PointerType extends StringType {
  isReference: boolean;
  target: string;
}

export function isPointer(type: DataType): type is PointerType {
  return "target" in type;
}

export function parseStructuredText(spelling: string, library: TypeLibrary): DataType | undefined {
  if (spelling.length > MAX_SPELLING_LENGTH) return undefined;
  const text = spelling.trim();
  const own = PROFILE_NAMES.get(text.toUpperCase());
  if (own !== undefined && own !== spelling) return library.parse(own);
  const [, bounds, element] = ARRAY.exec(text) ?? [];
  if (bounds !== undefined && element !== undefined) {
    const dimensions = bounds.replace(/\s/g, "").split(",").map(parseDimension);
    return arrayOf(library.parse(element), dimensions);
  }
  const [, keyword, target] = POINTER.exec(text) ?? [];
  if (keyword === undefined || target === undefined) return undefined;
  const name = `${keyword.toUpperCase()} TO ${target}`;
  const pointer: PointerType = { kind: "string", name, isReference: name[0] === "R", target };
  return pointer;
}

import { within } from "../input/input-error.ts";
import type { DataType } from "./data-type.ts";
import type { Cell } from "./space.ts";
import type { Placement } from "./tag.ts";
import { isRecord, parseValue } from "./values.ts";

/**
 * Checks a user's value now, and returns what stores it. The members that it leaves out of a
 * struct keep their bits, even where those are no valid value.
 */
export function prepareAssignment(
  { type, cell }: Pick<Placement, "type" | "cell">,
  input: unknown,
): () => void {
  const value = parseValue(type, input);
  const parts = partsGiven(type, input);
  if (!parts) {
    cell.check(value);
    return () => cell.store(value);
  }
  const stores = parts.map(([key, partType, partInput]) =>
    within([key], () =>
      prepareAssignment({ type: partType, cell: cell.part(key) as Cell }, partInput),
    ),
  );
  return () => {
    for (const store of stores) store();
  };
}

function partsGiven(
  type: DataType,
  input: unknown,
): [string | number, DataType, unknown][] | undefined {
  if (type.kind === "struct" && isRecord(input)) {
    return Object.entries(input).map(([name, each]) => [
      name,
      type.members.get(name) as DataType,
      each,
    ]);
  }
  if (type.kind !== "array" || type.element.kind !== "struct") return undefined;
  const elements = (input as unknown[]).flat(type.dimensions.length - 1);
  return elements.map((each, index) => [index, type.element, each]);
}

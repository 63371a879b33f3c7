// What `extends` means.

import { isRecord } from "../tags/values.ts";

type Data = Record<string, unknown>;

/** Lists that a profile adds to, where others replace. An empty one clears them. */
export const APPENDED_LISTS: readonly string[] = ["faults", "reactions"];
const EVERY_TAG = "*";
const VALUE_SOURCES = ["value", "fill", "signal"];

/** Maps merge key by key, and null removes a key. */
export function mergeProfiles(base: Data, { extends: _parent, ...own }: Data): Data {
  // A heading with nothing under it is null in YAML, and must not erase a whole section.
  const sections = Object.entries(own).filter(([, value]) => value !== null);
  return mergeMaps(base, Object.fromEntries(sections), (key, inherited, given) => {
    if (APPENDED_LISTS.includes(key) && Array.isArray(inherited) && Array.isArray(given)) {
      return given.length ? [...inherited, ...given] : [];
    }
    if (!isRecord(inherited) || !isRecord(given)) return given;
    if (key === "types") return mergeMaps(inherited, given, replace);
    if (key === "tags" && given[EVERY_TAG] === null) {
      const { [EVERY_TAG]: _every, ...ownTags } = given;
      return ownTags;
    }
    return mergeMaps(inherited, given, key === "tags" ? mergeTag : mergeDeeply);
  });
}

type Merge = (key: string, inherited: unknown, given: unknown) => unknown;

function mergeMaps(base: Data, own: Data, merge: Merge): Data {
  const merged = { ...base };
  for (const [key, given] of Object.entries(own)) {
    if (given === undefined) continue;
    // A null that removes nothing stays, for the schema to report.
    if (!Object.hasOwn(base, key)) merged[key] = given;
    else if (given === null) delete merged[key];
    else merged[key] = merge(key, base[key], given);
  }
  return merged;
}

function replace(_key: string, _inherited: unknown, given: unknown): unknown {
  return given;
}

function mergeDeeply(_key: string, inherited: unknown, given: unknown): unknown {
  return isRecord(inherited) && isRecord(given) ? mergeMaps(inherited, given, mergeDeeply) : given;
}

/** A new value, fill or signal replaces whichever of the three was inherited. */
function mergeTag(_name: string, inherited: unknown, given: unknown): unknown {
  if (!isRecord(inherited) || !isRecord(given)) return given;
  const merged = mergeMaps(inherited, given, replace);
  if (VALUE_SOURCES.some((key) => (given[key] ?? undefined) !== undefined)) {
    for (const key of VALUE_SOURCES) if (!(key in given)) delete merged[key];
  }
  return merged;
}

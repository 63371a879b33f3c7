import * as z from "zod";
import type { FaultVocabulary } from "../faults/definition.ts";
import { checkMatch, Matcher, matchSchema } from "../match.ts";
import type { Operation } from "../operation.ts";
import type { TagTable } from "../tags/tag-table.ts";
import { type JournalEntry, operationOf, toEntry } from "./entry.ts";
import type { Journal, RawEntry } from "./journal.ts";

export const afterSchema = z.int().min(0).default(0).describe("Only entries with a higher seq");

export const querySchema = matchSchema.extend({
  after: afterSchema,
  limit: z.int().min(1).optional().describe("Only the newest entries that match"),
});
export type JournalQuery = z.input<typeof querySchema>;

export interface JournalPage {
  entries: JournalEntry[];
  /** Entries after `after` that the ring has lost. */
  dropped: number;
  /** The newest seq so far: pass it as `after` to get only what comes next. */
  last: number;
}

/** The journal, and what it takes to read it. */
export interface JournalSource {
  readonly journal: Journal;
  readonly simulator: FaultVocabulary;
  /** The tags of every program that an entry may refer to, the current ones last. */
  tagTables(): TagTable[];
}

export function queryJournal(
  source: JournalSource,
  query: z.output<typeof querySchema>,
): JournalPage {
  const { journal, simulator } = source;
  const entries = selectEntries(source, query, (raw, operation) =>
    toEntry(raw, operation(), simulator.errors),
  );
  return { entries, dropped: journal.droppedAfter(query.after), last: journal.last };
}

/** Converts the entries that match, and returns them oldest first. */
export function selectEntries<T>(
  source: JournalSource,
  { after, limit = Number.POSITIVE_INFINITY, ...match }: z.output<typeof querySchema>,
  convert: (raw: RawEntry, operation: () => Operation) => T,
): T[] {
  checkMatch(match, source.simulator, source.tagTables());
  const { journal } = source;
  const matcher = Object.keys(match).length ? new Matcher(match) : undefined;
  const first = Math.max(journal.first, after + 1);
  const selected: T[] = [];
  for (let seq = journal.last; seq >= first && selected.length < limit; seq--) {
    const raw = journal.entry(seq);
    const operation = matcher && operationOf(raw);
    if (operation && !matcher?.select(operation, raw.origin.peer, raw.origin.program.tags))
      continue;
    selected.push(convert(raw, () => operation ?? operationOf(raw)));
  }
  return selected.reverse();
}

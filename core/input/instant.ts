import { InputError, quote } from "./input-error.ts";

const INSTANT =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Unix milliseconds from a year-first date. Without a zone it is UTC, so that machines agree. */
export function parseInstant(text: string): number {
  const [, year, ...rest] = INSTANT.exec(text.trim()) ?? [];
  const [month, day, hour, minute, second] = rest.map((part) => (part ?? "").padStart(2, "0"));
  const [fraction = "0", zone = "Z"] = rest.slice(5);
  const date = `${year}-${month}-${day}`;
  const ms = Date.parse(`${date}T${hour}:${minute}:${second}.${fraction}${zone.toUpperCase()}`);
  // Date.parse rolls 30 February over into March.
  if (year === undefined || Number.isNaN(ms) || !new Date(date).toJSON()?.startsWith(date)) {
    throw new InputError(
      `${quote(text)} is not a date; write the year first, as in 2024-02-29T12:34:56Z`,
    );
  }
  return ms;
}

// Reads a recording from CSV as spreadsheets and historians save it.

import { parse } from "csv-parse/sync";
import * as z from "zod";
import { parseDuration, roundToMicroseconds } from "../input/duration.ts";
import { InputError, messageOf, quote } from "../input/input-error.ts";
import { parseInstant } from "../input/instant.ts";
import { unknownWord } from "../input/suggest.ts";
import { validate } from "../input/validate.ts";
import { recordingShape } from "./replay.ts";

const SEPARATORS = ["\t", ";", "|", ","];
const ROWS_TO_JUDGE_BY = 50;
const TIME_HEADING =
  /^(t|time|timestamp|time stamp|date|datetime|date.time|seconds|elapsed)\b|^(t|time)_/;
const UNIT_IN_HEADING = /(?:^|[\s_([])(ms|s|min|h|d)[)\]]?$|^(s)econds/;
/** Excel's separator line, or a comment that is not a spreadsheet's error such as #N/A. */
const NOT_DATA = /^(sep=|#(?![A-Z/0]+[!?]?$))/;
/** A first time above this may be a spreadsheet's date in days, or a Unix time in some unit. */
const LATEST_PLAIN_START = 10_000;
const NUMBER = /^[+-]?[\d.,]*\d[\d.,]*(?:e[+-]?\d+)?$/i;
const CLOCK_TIME = /^(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;
const THOUSANDS = {
  ".": /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};

const recordingSchema = z.object(recordingShape);
type Recording = z.output<typeof recordingSchema>;
type DecimalMark = "." | ",";

interface Row {
  line: number;
  cells: string[];
}

/** Pairs of milliseconds from the first row, and value. An empty cell keeps the value before it. */
export function readRecording(text: string, settings: unknown): [number, string][] {
  const recording = validate(recordingSchema, settings);
  const { rows, separator } = splitRows(text);
  const { headings, body } = findTable(rows, recording);
  const { timeIndex, valueIndex } = chooseColumns(headings, recording);
  const numbers = body.flatMap(({ cells }) => [cells[timeIndex], cells[valueIndex]]);
  const mark = recording.decimal ?? findDecimalMark(numbers, separator);
  const unitMs = timeUnitOf(headings[timeIndex], body[0]?.cells[timeIndex], recording);

  const samples: [number, string][] = [];
  let origin: number | undefined;
  for (const [index, { line, cells }] of body.entries()) {
    try {
      if (cells.length > headings.length) throw new InputError("has more cells than headings");
      const time =
        recording.every === undefined
          ? parseTime(cells[timeIndex] ?? "", mark, unitMs)
          : index * recording.every;
      origin ??= time;
      const elapsed = roundToMicroseconds(time - origin);
      if (elapsed < (samples.at(-1)?.[0] ?? 0)) throw new InputError("time runs backwards");
      const value = cells[valueIndex] ? plainNumber(cells[valueIndex], mark) : samples.at(-1)?.[1];
      if (value !== undefined) samples.push([elapsed, value]);
    } catch (error) {
      throw new InputError(`line ${line}: ${messageOf(error)}`);
    }
  }
  if (samples.length === 0) throw new InputError("holds no values");
  return samples;
}

/** The separator is the one that splits the most of the first rows. */
function splitRows(text: string): { rows: Row[]; separator: string } {
  const lines = text
    .split(/\r\n?|\n/, ROWS_TO_JUDGE_BY)
    .map((line) => line.replace(/"[^"]*"/g, ""));
  const filled = lines.filter((line) => line.trim() && !line.startsWith("#"));
  const counts = SEPARATORS.map((mark) => filled.filter((line) => line.includes(mark)).length);
  const most = Math.max(...counts);
  const separator = SEPARATORS[counts.findIndex((count) => count >= most - 1 && count > 0)] ?? ",";
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      on_record(record: string[], { lines: line }) {
        const cells = record.map((cell) => cell.trim());
        cells.length = cells.findLastIndex(Boolean) + 1;
        if (cells.length && !NOT_DATA.test(cells[0] as string)) rows.push({ line, cells });
        return null;
      },
    });
  } catch (error) {
    throw new InputError(messageOf(error));
  }
  return { rows, separator };
}

/** Skips any title: the headings are the first row that names the column asked for, or the time. */
function findTable(rows: Row[], recording: Recording): { headings: string[]; body: Row[] } {
  const wanted = (recording.column ?? recording.timeColumn)?.toLowerCase();
  const candidates = rows
    .slice(0, ROWS_TO_JUDGE_BY)
    .map(({ cells }) => cells.map((cell) => cell.toLowerCase()));
  const isText = (cells: string[]): boolean => !cells.some((cell) => NUMBER.test(cell));
  const width = Math.max(0, ...candidates.filter(isText).map((cells) => cells.length));
  const isFull = (cells: string[]): boolean => isText(cells) && cells.length === width;
  const namesWanted = (cells: string[]): boolean =>
    wanted === undefined
      ? isFull(cells) && cells.some((cell) => TIME_HEADING.test(cell))
      : cells.includes(wanted);
  const at = candidates.findIndex(candidates.some(namesWanted) ? namesWanted : isFull);
  const headings = candidates[at];
  if (rows.length === 0) throw new InputError("is empty");
  if (!headings) throw new InputError("has no row of headings; add one such as time,value");
  return { headings, body: rows.slice(at + 1) };
}

function chooseColumns(
  headings: string[],
  { column, timeColumn, every }: Recording,
): { timeIndex: number; valueIndex: number } {
  function indexOf(heading: string): number {
    const index = headings.indexOf(heading.toLowerCase());
    if (index < 0) throw new InputError(unknownWord("column", heading, headings.filter(Boolean)));
    if (index !== headings.lastIndexOf(heading.toLowerCase())) {
      throw new InputError(`has two columns named ${quote(heading)}`);
    }
    return index;
  }
  const times = timeColumn ? [timeColumn] : headings.filter((each) => TIME_HEADING.test(each));
  if (every === undefined && times.length !== 1) {
    throw new InputError("has no single time column; name it with timeColumn, or give every");
  }
  const timeIndex = times[0] === undefined ? -1 : indexOf(times[0]);
  const others = column ? [column] : headings.filter((each, index) => each && index !== timeIndex);
  if (others.length !== 1) {
    throw new InputError(`has the columns ${headings.join(", ")}; choose one with column`);
  }
  return { timeIndex, valueIndex: indexOf(others[0] as string) };
}

/** Undefined when every marked number, like 1.234, could be read either way. */
function findDecimalMark(
  cells: (string | undefined)[],
  separator: string,
): DecimalMark | undefined {
  const numbers = cells.filter((cell): cell is string => NUMBER.test(cell ?? ""));
  for (const mark of [".", ","] as const) {
    const other = mark === "." ? "," : ".";
    const isDecimal = (number: string): boolean =>
      number.lastIndexOf(mark) > number.lastIndexOf(other) && !THOUSANDS[other].test(number);
    if (numbers.some(isDecimal)) return mark;
  }
  const hasComma = numbers.some((number) => number.includes(","));
  return separator === "," && !hasComma ? "." : undefined;
}

/** A number as JavaScript spells it. Other text is left as it is. */
function plainNumber(cell: string, mark: DecimalMark | undefined): string {
  if (!NUMBER.test(cell) || !/[.,]/.test(cell)) return cell;
  const hasGroups = cell.includes(mark === "." ? "," : ".");
  if (mark === undefined || (hasGroups && !THOUSANDS[mark].test(cell))) {
    throw new InputError(`${quote(cell)} is ambiguous; set decimal to "." or ","`);
  }
  const plain =
    mark === "." ? cell.replaceAll(",", "") : cell.replaceAll(".", "").replace(",", ".");
  return plain.replace(/\.0*$/, "");
}

function timeUnitOf(heading = "", firstTime = "", { timeUnit, every }: Recording): number {
  const [, suffix, unit = suffix] = UNIT_IN_HEADING.exec(heading) ?? [];
  const isLate = NUMBER.test(firstTime) && Number.parseFloat(firstTime) > LATEST_PLAIN_START;
  if (isLate && (timeUnit ?? unit ?? every) === undefined) {
    throw new InputError(`the times start at ${firstTime}; set timeUnit to ms, s or d`);
  }
  return parseDuration(`1${timeUnit ?? unit ?? "s"}`);
}

function parseTime(cell: string, mark: DecimalMark | undefined, unitMs: number): number {
  if (NUMBER.test(cell)) return Number(plainNumber(cell, mark)) * unitMs;
  const [, hours, minutes, seconds] = CLOCK_TIME.exec(cell) ?? [];
  if (seconds !== undefined) {
    return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds.replace(",", "."))) * 1000;
  }
  if (!/^[\d.]/.test(cell)) throw new InputError(`${quote(cell)} is not a time`);
  return /^[\d.]+\s*[a-z]+$/i.test(cell) ? parseDuration(cell) : parseInstant(cell);
}

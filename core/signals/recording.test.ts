import fc from "fast-check";
import { expect, it } from "vitest";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { InputError } from "../input/input-error.ts";
import { readRecording } from "./recording.ts";

const SAMPLES = [
  [0, "1.5"],
  [500, "1234.25"],
  [2000, "-3"],
];

it.each([
  ["a clean file", "time,level\n0,1.5\n0.5,1234.25\n2,-3\n"],
  ["semicolons and decimal commas", "Time;Level\r\n0;1,5\r\n0,5;1.234,25\r\n2;-3,00\r\n"],
  ["tabs, and the value first", "LEVEL\tTIME\n1.5\t10\n1234.25\t10.5\n-3\t12"],
  [
    "a title, comments and empty rows",
    'Tank 1, north\n\n# export\ntime,level,\n,,\n0,1.5,\n.5,"1,234.25"\n\n2,-3\n',
  ],
  ["Excel's separator line", "sep=;\ntime;level\n0;1.5\n0.5;1234.25\n2;-3"],
  ["milliseconds", "time (ms),level\n0,1.5\n500,1234.25\n2000,-3"],
  ["durations", "t,level\n0s,1.5\n500ms,1234.25\n2 s,-3"],
  ["times of day", "time,level\n8:59:59,1.5\n08:59:59.5,1234.25\n09:00:01,-3"],
  [
    "timestamps",
    "timestamp,level\n2024-02-29 23:59:59,1.5\n2024-02-29T23:59:59.500Z,1234.25\n2024/03/01 00:00:01,-3",
  ],
])("reads %s", (_name, text) => {
  expect(readRecording(text, {})).toEqual(SAMPLES);
});

it("takes named columns, a fixed pace, and an empty cell as no change", () => {
  expect(readRecording("Zeit,a,b\n1,7,8\n2,9,\n", { column: "B", timeColumn: "zeit" })).toEqual([
    [0, "8"],
    [1000, "8"],
  ]);
  expect(readRecording("state\nidle\nrun\n", { every: "2s" })).toEqual([
    [0, "idle"],
    [2000, "run"],
  ]);
  expect(readRecording("time,a\n45351,1\n45351.5,2", { timeUnit: "d" })[1][0]).toBe(43_200_000);
  expect(readRecording("time;a\n0;1.234", { decimal: "," })).toEqual([[0, "1234"]]);
});

it.each([
  ["", "is empty"],
  ["time,level\n", "holds no values"],
  ["0,1\n1,2\n", "has no row of headings"],
  ["when,level\n0,1\n", "name it with timeColumn"],
  ["time,a,b\n0,1,2\n", "choose one with column"],
  ["time;a\n0;1.234\n", 'line 2: "1.234" is ambiguous; set decimal'],
  ["time,a\n01/02/2024 10:00,1\n", "line 2: .* write the year first"],
  ["time,a\n45351.5,1\n", "set timeUnit"],
  ["time,a\n#DIV/0!,1\n1,2\n", "line 2: .* is not a time"],
  ["time,a\n2,1\n1,1\n", "line 3: time runs backwards"],
  ["time,a\n0,1\n1,1,5\n", "line 3: has more cells than headings"],
])("refuses %j", (text, message) => {
  expect(() => readRecording(text, {})).toThrow(new RegExp(message));
});

it("gives ordered samples or an input error for any text", () => {
  const tokens = [...'\n\n,,;".:-#019', "time", "a", " ", "e9"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 30 }), (parts) => {
      try {
        const times = readRecording(`time,a\n${parts.join("")}`, {}).map(([time]) => time);
        expect(times.every((time, index) => time >= (times[index - 1] ?? 0))).toBe(true);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { ...FUZZ, numRuns: FUZZ.numRuns * 10 },
  );
});

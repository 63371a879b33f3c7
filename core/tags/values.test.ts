import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { InputError } from "../input/input-error.ts";
import { TypeLibrary } from "./type-library.ts";
import { castValue, parseValue, toJson } from "./values.ts";

const types = new TypeLibrary({
  Mode: { enum: { off: 0, auto: 2 } },
  Speed: { alias: "float32" },
  Motor: { struct: { speed: "Speed", mode: "Mode" } },
});
const roundTrip = (type, input) => toJson(types.parse(type), parseValue(types.parse(type), input));

describe("values", () => {
  it.each([
    ["bool", "TRUE", true],
    ["bool", 0, false],
    ["INT16", "0x10", 16],
    ["uint64", "18446744073709551615", "18446744073709551615"],
    ["int64", -5, "-5"],
    ["float32", "nan", "NaN"],
    ["float64", "-Infinity", "-Infinity"],
    ["float64", "1e3", 1000],
    ["datetime", "2024-02-29 12:34", "2024-02-29T12:34:00.000Z"],
    ["datetime", "2024/2/29T13:34:56.5+01:00", "2024-02-29T12:34:56.500Z"],
    ["date", "2024-02-29", "2024-02-29"],
    ["time", "-1.1s", -1100],
    ["time_of_day", "7:05", "07:05:00.000"],
    ["Mode", 2, "auto"],
    ["Mode", 7, 7],
    ["Motor", { mode: "auto" }, { speed: 0, mode: "auto" }],
    [
      "int8 [2, 2]",
      [
        [1, 2],
        [3, 4],
      ],
      [1, 2, 3, 4],
    ],
    ["int8[-1..0]", [1, 2], [1, 2]],
  ])("%s takes %j as %j", (type, input, json) => {
    expect(roundTrip(type, input)).toEqual(json);
  });

  it.each([
    ["int16", 32768, "holds -32768 to 32767"],
    ["int16", 1.5, "expected a whole number"],
    ["int16", "", "expected a whole number"],
    ["int16", null, "expected an int16"],
    ["int64", 2 ** 60, "give it as a decimal string"],
    ["float32", 1e39, "too large for float32"],
    ["float32", "1,5", "expected a number"],
    ["bool", 2, "expected a bool"],
    ["string", 1.1, "put 1.1 in quotes"],
    ["datetime", "01/02/2024", "write the year first"],
    ["datetime", "2023-02-29", "is not a date"],
    ["date", "2024-02-29T01:00", "without a time"],
    ["Mode", "atuo", 'did you mean "auto"?'],
    ["Motor", { sped: 1 }, 'did you mean "speed"?'],
    ["int8[3]", [1, 2], "needs 3 values, not 2"],
    ["Motor[1]", [{ speed: true }], "[0].speed: expected a number"],
  ])("%s refuses %j", (type, input, message) => {
    expect(() => roundTrip(type, input)).toThrow(message);
  });

  it.each([
    ["int16", 32768, -32768],
    ["uint8", -1, 255],
    ["int32", 2.5, 3],
    ["int16", Number.NaN, 0],
    ["uint64", -1, 2n ** 64n - 1n],
  ])("%s wraps a computed %d to %s", (type, computed, value) => {
    expect(castValue(types.parse(type), computed)).toBe(value);
  });

  it("gives a value or an input error for anything", () => {
    const names = [
      "bool",
      "int32",
      "uint64",
      "float32",
      "string",
      "datetime",
      "date",
      "time",
      "time_of_day",
      "Motor[1]",
    ];
    const nearMiss = fc.stringMatching(/^[-+\d.:/eTZxms ]{0,24}$/);
    fc.assert(
      fc.property(fc.constantFrom(...names), fc.oneof(fc.jsonValue(), nearMiss), (type, input) => {
        try {
          const json = roundTrip(type, input);
          expect(roundTrip(type, json)).toEqual(json);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { ...FUZZ, numRuns: FUZZ.numRuns * 10 },
    );
  });
});

describe("types", () => {
  it.each([
    ["flaot32", 'did you mean "float32"?'],
    ["int16(4)", "an array is int16[4]"],
    ["int16[0]", "not an array size"],
    ["int16[3..1]", "not an array size"],
    ["int16[", "is not a type"],
    ["int16[2000,2000]", "more than 1048576 values"],
  ])("%s is refused", (type, message) => {
    expect(() => types.parse(type)).toThrow(message);
  });

  it("may not contain themselves, or nest without end", () => {
    expect(() => new TypeLibrary({ A: { struct: { b: "B" } }, B: { alias: "A[2]" } })).toThrow(
      "A > B > A",
    );
    const level = (depth) => [`T${depth}`, { struct: { inner: depth ? `T${depth - 1}` : "bool" } }];
    const chain = Array.from({ length: 5000 }, (_, depth) => level(depth));
    for (const order of [chain, chain.toReversed()]) {
      expect(() => new TypeLibrary(Object.fromEntries(order))).toThrow("nest more than 32 deep");
    }
  });
});

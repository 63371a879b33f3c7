// What the recorded run does not reach. Expected bytes follow from the layouts.

import { describe, expect, it } from "vitest";
import { offline } from "../../../test/support/offline.ts";
import { answers, asker, block, frame, opened, parameter } from "../testing/frames.ts";

const packed = (digits) => digits.replaceAll(" ", "");
const ascii = (text, width) =>
  Buffer.from(text)
    .toString("hex")
    .padEnd(width * 2, "0");
const standardWith = (tags) => offline({ extends: "focas", tags });

it.each([
  ["an unknown command", [0x77], 1],
  ["an unknown command of the PMC", [0x8003], 1],
  ["the old parameter read, on a 31i", [0x0e, [6711, 6711]], 1],
  ["a missing path", [0x24, [], "", 2], 11],
  ["path 0", [0x24, [], "", 0], 11],
  ["axis 0", [0x26, [4, 0]], 4],
  ["an unknown kind of position", [0x26, [5, 1]], 4],
  ["a missing spindle", [0x40, [4, 2]], 4],
  ["a sixth timer", [0x120, [5]], 3],
  ["a sixth type of message", [0x34, [5]], 4],
  ["room for no alarm", [0x23, [-1, 0, 2, 32]], 2],
  ["alarm texts of 2 GB", [0x23, [-1, 1, 2, 2e9]], "rejected"],
  ["macros across a gap", [0x15, [199, 200]], 3],
  ["macros backwards", [0x15, [101, 100]], "rejected"],
  ["two thousand million macros", [0xa7, [1, 2e9]], "rejected"],
  ["a write to #0", [0x16, [0, 0], "00000001 000a 0000"], 7],
  ["an infinite macro", [0xa8, [100], "7ff0000000000000"], 5],
  ["half a double", [0xa8, [100], "40000000"], 2],
  ["an axis for a parameter that has none", [0x8d, [6711, 6711, 1]], 4],
  ["no axis for a parameter that has them", [0x8d, [1320, 1320, 0]], 4],
  ["a parameter written in another size", [0x8e, [], parameter("00001a37 0000 0002")], 4],
  ["a word parameter of 65536", [0x8e, [], parameter("00000721 0001 0002 00010000")], 5],
  ["a PMC range that ends past the area", [0x8001, [9999, 10_000, 5, 0]], 3],
  ["a PMC range backwards", [0x8001, [2, 1, 5, 0]], "rejected"],
  ["half a word", [0x8001, [0, 2, 5, 1]], 2],
  ["an unknown data type", [0x8001, [0, 3, 5, 3]], 4],
  ["less data than the range", [0x8002, [0, 1, 5, 0], "01"], 2],
])("refuses %s", async (_name, request, code) => {
  expect(asker(await offline("focas"))(...request)).toBe(code);
});

it("refuses a write that touches a read-only tag, and changes nothing", async () => {
  const readOnly = { access: "read" };
  const cnc = await standardWith({
    write_int: readOnly,
    write_float: readOnly,
    parts_count: readOnly,
  });
  const ask = asker(cnc);
  expect(ask(0x8002, [99, 100, 5, 0], "0101")).toBe(7);
  expect(ask(0xa8, [100], "3ff0000000000000 3ff0000000000000")).toBe(7);
  expect(ask(0x8e, [], parameter("00001a37 0000 0003 00000001"))).toBe(7);
  const values = ["R99", "#100", "param.6711"].map(async (tag) => (await cnc.getTag(tag)).value);
  expect(await Promise.all(values)).toEqual([0, Math.PI, 42]);
});

describe("macros", () => {
  it.each([
    [0.001, "05f5e100 000a 000b"],
    [999_999_999.6, "00989680 000a fffe"],
    [1.5e12, "08f0d180 000a fffc"],
    ["NaN", "00000000 000a ffff"],
  ])("gives %s in nine digits", async (value, num) => {
    const cnc = await offline("focas");
    await cnc.setTag("#150", value);
    expect(asker(cnc)(0x15, [150, 150])).toBe(packed(num));
  });

  it("keeps each path's apart", async () => {
    const ask = asker(await offline("focas/31i-two-path"));
    ask(0xa8, [100], "4000000000000000", 2);
    expect([ask(0xa7, [100, 1]), ask(0xa7, [100, 1], "", 2)]).toEqual([
      "400921fb54442d18",
      "4000000000000000",
    ]);
  });
});

describe("the standard device", () => {
  it.each([
    [0, "0001", "00000008"],
    [2000, "0001", "00000028"],
    [4000, "0001", "00000008"],
    [5000, "0003", "00000018"],
    [10_000, "0002", "00000018"],
    [12_000, "0002", "00000038"],
    [15_000, "0001", "00000018"],
  ])("has its run state and alarms at %d ms", async (advance, run, bits) => {
    const cnc = await offline("focas");
    await cnc.setClock({ advance });
    const ask = asker(cnc);
    expect([ask(0x19).slice(4, 8), ask(0x1a)]).toEqual([run, bits]);
  });

  it("shows an alarm in its status until the last is cleared", async () => {
    const ask = asker(await offline("focas"));
    expect(ask(0x19).slice(20, 24)).toBe("0001");
    ask(0x87);
    expect([ask(0x19).slice(20, 24), ask(0x23, [-1, 10, 2, 32])]).toEqual(["0000", ""]);
  });

  it("gives no more alarms or text than was asked for", async () => {
    const cnc = await offline("focas");
    await cnc.setClock({ advance: 12_000 });
    const ask = asker(cnc);
    const head = packed("000001f4 00000004 00000001");
    expect(ask(0x23, [-1, 1, 1, 4])).toBe(`${head}00000004${ascii("+ OV", 4)}`);
    expect(ask(0x23, [4, 9, 0, 4])).toBe(`${head}0000000000000000`);
  });

  it("lists its programs from a number on, until there is none", async () => {
    const ask = asker(await offline("focas"));
    expect([0, 1001, 2002].map((first) => ask(0x06, [first, 1, 2]))).toEqual([
      `000003e8000001f4${ascii("(MAIN)", 64)}`,
      `000007d1000005dc${ascii("(POCKET)", 64)}`,
      "",
    ]);
  });

  it("gives servo currents in hundredths of an ampere", async () => {
    const cnc = await offline("focas");
    await cnc.setTag("X.current", -1.25);
    expect(asker(cnc)(0x56, [3]).slice(0, 16)).toBe(packed("ffffff83 000a 0002"));
  });
});

it("answers the old parameter read on a 0i, and gives its units", async () => {
  const ask = asker(await offline("focas/0i-lathe"));
  const names = packed("000003fc ffff 0001 00000058 0000005a 00000043");
  expect(ask(0x0e, [1020, 1020, -1])).toBe(names.padEnd(272, "0"));
  expect(ask(0x88, [1]).slice(0, 24)).toBe(packed("0001 0001 0001 0001 0002 0002"));
  expect(ask(0x88, [3]).slice(0, 4)).toBe("0004");
});

describe("faults and the journal", () => {
  const DYNAMIC = frame(block(0x24), block(0x26, [4, -1]), block(0x25), block(0x26, [4, 1]));

  async function statusesUnder(fault, profile = "focas", request = DYNAMIC) {
    const cnc = await offline(profile);
    const line = opened(cnc);
    await cnc.addFault({ kind: "error", code: "EW_BUSY", ...fault });
    line.send(request);
    await new Promise(setImmediate);
    return answers(line.send()).map((each) => (typeof each === "number" ? each : 0));
  }

  it.each([
    [{}, [-1, -1, -1, -1]],
    [{ op: "read-position" }, [0, -1, 0, -1]],
    [{ tag: "Z.absolute" }, [0, -1, 0, 0]],
    [{ tag: "spindle_speed" }, [0, 0, -1, 0]],
  ])("refuses only the blocks that match %j", async (match, statuses) => {
    expect(await statusesUnder({ match })).toEqual(statuses);
  });

  it("takes a path for a unit", async () => {
    const request = frame(block(0x24, [], "", 2));
    expect(await statusesUnder({ match: { unit: 2 } }, "focas/31i-two-path", request)).toEqual([
      -1,
    ]);
  });

  it("freezes a position, and loses a macro's write", async () => {
    const cnc = await offline("focas");
    const line = opened(cnc);
    await cnc.addFault({ kind: "stale", match: { tag: "ramp_float" } });
    await cnc.addFault({ kind: "ignore-write", match: { tag: "#101" } });
    await cnc.setClock({ advance: 1000 });
    const write = block(0xa8, [100], "3ff0000000000000 3ff0000000000000");
    line.send(frame(block(0x26, [4, 1]), block(0x26, [6, 1]), write, block(0xa7, [100, 2])));
    await new Promise(setImmediate);
    expect(answers(line.send())).toEqual([
      "00000000000a0003",
      "000003e8000a0003",
      "00000002",
      "3ff00000000000000000000000000000",
    ]);
  });

  it("decodes what each kind of write gave its tag", async () => {
    const cnc = await offline("focas");
    const ask = asker(cnc);
    ask(0x8002, [100, 103, 5, 2], "fffe1dc0");
    ask(0x16, [101, 101], "ffffcfc7 000a 0002");
    ask(0x8e, [], parameter("00001a37 0000 0003 00000007"));
    const { entries } = await cnc.journal({ op: "write" });
    expect(entries.map(({ name, items: [item] }) => [name, item.address, item.values])).toEqual([
      ["write-pmc", "R100..103", { write_int: -123_456 }],
      ["write-macro", "#101", { write_float: -123.45 }],
      ["write-parameter", "param.6711", { parts_count: 7 }],
    ]);
  });
});

import { describe, expect, it } from "vitest";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";
import { le, packed, read, request, rockwellDevice, tag, text } from "../testing/frames.ts";

const cip = (tags, rest = {}) => ({ simulator: "cip", tags, ...rest });
const write = (address, data) => request("4d", tag(address), data);

/** Every page of the tag list, as names and their ids. */
function listTags(ask): Map<string, number> {
  const ids = new Map();
  for (let next = 0, status = 6; status === 6; ) {
    const page = hex(ask(request("55", `206b 2500 ${le(next)}`, "0100 0100")));
    status = page[2];
    for (let at = 4; at < page.length; at += 6 + page.readUInt16LE(at + 4)) {
      ids.set(
        page.toString("latin1", at + 6, at + 6 + page.readUInt16LE(at + 4)),
        page.readUInt32LE(at),
      );
      next = page.readUInt32LE(at) + 1;
    }
  }
  return ids;
}

describe("tag services", () => {
  it.each([
    [read("DITEST"), "cc000000 c400 eb32a4f8"],
    [read("adiCube[1,2,2]", 2), "cc000000 c400 16000000 17000000"],
    [read("abTest[0]"), "cc000000 d300 49922449"],
    [read("Motor1.Running"), "cc000000 c100 01"],
    [read("Motor1.Name.LEN"), "cc000000 c400 08000000"],
    [read("CycleTimer"), "cc000000 a002 830f 000000c0 88130000 00000000"],
    [read("sIdentity"), `cc000000 a002 ce0f 07000000 ${text("simrack").padEnd(168, "0")}`],
    [request("52", tag("adiTest"), "0200 04000000"), "d2000000 c400 420d0300"],
    [read("diTes"), "cc000400"],
    [read("Step"), "cc000400"],
    [read("Program:MainProgram"), "cc000400"],
    [read("Motor1.Nothing"), "cc000400"],
    [read("adiTest[10]"), "cc000500"],
    [read("adiCube[1]"), "cc000500"],
    [read("abTest[1]"), "cc000500"],
    [request("4c", "206b 2500 f0ff", "0100"), "cc000500"],
    [request("4b", tag("diTest")), "cb000800"],
    [request("4c", tag("diTest"), "01"), "cc001300"],
    ["4c 09 9106", "cc002600"],
    [read("adiTest[5]", 6), "cc00ff01 0521"],
    [request("52", tag("adiTest"), "0200 08000000"), "d200ff01 0421"],
    [write("diTest", "c300 0100 0100"), "cd00ff01 0721"],
    [write("Motor1.Limits", "a002 0000 0100 0000000000000000"), "cd00ff01 0721"],
    [write("adiTest", "c400 0200 01000000"), "cd001300"],
    [write("diReadOnly", "c400 0100 01000000"), "cd000f00"],
    [request("4e", tag("diReadOnly"), "0400 01000000 ffffffff"), "ce000f00"],
    [request("4e", tag("rTest"), "0400 01000000 ffffffff"), "ce00ff01 0721"],
  ])("%s gives %s", async (message, reply) => {
    expect((await rockwellDevice("cip")).ask(message)).toBe(packed(reply));
  });

  it.each(
    Object.entries({
      SINT: "c200 00",
      USINT: "c600 00",
      ULINT: "c900 0000000000000000",
      WORD: "d200 0000",
    }),
  )("has the type %s", async (type, reply) => {
    expect((await rockwellDevice(cip({ X: { type } }))).ask(read("X"))).toBe(
      packed(`cc000000 ${reply}`),
    );
  });

  it("writes only what is asked, and ignores trailing bytes", async () => {
    const { plc, ask } = await rockwellDevice("cip");
    ask(write("adiWriteTarget[3]", "c400 0100 07000000 ffffffff"));
    ask(request("53", tag("adiWriteTarget"), "c400 0a00 24000000 09000000"));
    ask(request("4e", tag("adiWriteTarget[3]"), "0400 10000000 feffffff ffffffff"));
    ask(write("Motor1.Faulted", "c100 0100 02"));
    expect((await plc.getTag("write_array")).value).toEqual([0, 0, 0, 22, 0, 0, 0, 0, 0, 9]);
    expect((await plc.getTag("motor")).value).toMatchObject({ Running: true, Faulted: true });
  });

  it("honours external access and safety", async () => {
    const { ask } = await rockwellDevice(
      cip({
        Hidden: { type: "DINT", externalAccess: "none" },
        Safe: { type: "DINT", safety: true },
      }),
    );
    expect(ask(read("Hidden"))).toBe("cc000f00");
    expect(ask(read("Safe"))).toMatch(/^cc000000/);
    expect(ask(write("Safe", "c400 0100 01000000"))).toBe(packed("cd001001 0228"));
  });

  it("has short strings and status 05 on a Micro800", async () => {
    const { plc, ask } = await rockwellDevice("cip/micro800");
    expect(ask(read("asNames", 2))).toBe(
      packed(`cc000000 da00 05${text("item0")} 05${text("item1")}`),
    );
    expect(ask(write("asNames[1]", `da00 0200 01${text("a")} 02${text("bc")}`))).toBe("cd000000");
    expect((await plc.getTag("string_array")).value.slice(0, 4)).toEqual([
      "item0",
      "a",
      "bc",
      "item3",
    ]);
    expect(ask(read("Missing"))).toBe("cc000500");
  });
});

describe("browsing", () => {
  const atomic = { struct: { b: "BOOL", s: "SINT", i: "INT", d: "DINT", l: "LINT", r: "REAL" } };

  // The handles and sizes are a real CompactLogix's, from pycomm3's test fixtures.
  it.each([
    ["string(20)", "fa80", 24],
    ["string(480)", "f91c", 484],
    ["pycomm3_AtomicUDT", "930a", 20],
  ])("gives %s its real handle and size", async (type, handle, size) => {
    const device = { identity: { revision: "20.19" } };
    const { ask } = await rockwellDevice(
      cip({ X: { type } }, { device, types: { pycomm3_AtomicUDT: atomic } }),
    );
    expect(ask(read("X"))).toBe(packed(`cc000000 a002 ${handle} ${"00".repeat(size)}`));
  });

  it("pages 20,000 tags, with ids that rise and fit 16 bits", async () => {
    const names = Array.from({ length: 20_000 }, (_, index) => `Tag${index}`);
    const { ask } = await rockwellDevice(
      cip(Object.fromEntries(names.map((name, value) => [name, { type: "DINT", value }]))),
    );
    const ids = listTags(ask);
    expect([...ids.keys()]).toEqual([...names, "Task:MainTask"]);
    expect(ask(request("4c", `206b 2500 ${le(ids.get("Tag19999"))}`, "0100"))).toBe(
      packed(`cc000000 c400 ${le(19_999, 4)}`),
    );
  });

  it("changes ids and handles in a download, and keeps names", async () => {
    const { plc, ask } = await rockwellDevice("cip");
    const [ids, motor] = [listTags(ask), ask(read("Motor1"))];
    await plc.action("download");
    expect([...listTags(ask)].filter(([name, id]) => ids.get(name) === id)).toEqual([]);
    expect(ask(read("Motor1")).slice(16)).toBe(motor.slice(16));
    expect(ask(write("Motor1", `${motor.slice(8, 16)} 0100 ${motor.slice(16)}`))).toBe(
      packed("cd00ff01 0721"),
    );
  });

  it("shows the run state and the clock", async () => {
    const { plc, ask } = await rockwellDevice("cip");
    await plc.setClock({ advance: 1500 });
    await plc.action("stop");
    expect(ask(request("0e", "2001 2401 3005"))).toBe("8e0000007030");
    const date = (...fields) => fields.map((field) => le(field, 4)).join("");
    expect(ask(request("0e", "208b 2401 3005"))).toBe(
      `8e000000${date(2025, 1, 1, 0, 0, 1, 500_000)}`,
    );
    expect(ask(request("10", "208b 2401 3005", date(2025, 2, 30, 0, 0, 0, 0)))).toBe("90000900");
  });
});

describe("profiles", () => {
  it.each([
    [" motor1.limits.HIGH ", 1800],
    ["program:mainprogram.step", 3],
    ["adiCube[1, 2, 3]", 23],
    ["abTest[3]", true],
    ["diReadOnly.1", true],
    ["sIdentity.LEN", 7],
  ])("finds the address %s", async (address, value) => {
    expect((await (await offline("cip")).getTag(address)).value).toBe(value);
  });

  it.each([
    [{ X: { type: "bool[10]" } }, /use bool\[32\]/],
    [{ X: { type: "int32[2,2,2,2]" } }, /three dimensions/],
    [{ X: { type: "int32[1..4]" } }, /starts at 0/],
    [{ X: { type: "datetime" } }, /Logix has no datetime/],
    [{ "my tag": { type: "DINT" } }, /not a Logix name/],
    [{ X: { type: "DINT" }, x: { type: "DINT" } }, /X is taken/],
    [
      { X: { type: "DINT[2]" }, Y: { address: "X[1]", type: "REAL", overlaps: ["X"] } },
      /X\[1\] is dint/,
    ],
    [{ X: { type: "DINT", runs: "once" } }, /is for a timer/],
  ])("refuses %j", async (tags, message) => {
    await expect(offline(cip(tags))).rejects.toThrow(message);
  });
});

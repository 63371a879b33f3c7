import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { adsDevice, digits } from "./testing/client.ts";
import { packed } from "./testing/requests.ts";

const MIXED = { a: "BYTE", b: "LREAL", c: "INT" };
const text = (value: string): string => Buffer.from(`${value}\0`).toString("hex");

describe("layout", () => {
  it.each([
    ["BOOL", true, "01"],
    ["sint", -2, "fe"],
    ["LWORD", "1", "0100000000000000"],
    ["TIME", "49d", "009c57fc"],
    ["LTIME", "1.5ms", "60e3160000000000"],
    ["TOD", "00:00:01", "e8030000"],
    ["DATE", "1970-01-02", "80510100"],
    ["dt", "2024-02-29T12:34:56Z", "f079e065"],
    ["STRING(3)", "ü€", "fc800000"],
    ["WSTRING(2)", "温", "296e 0000 0000"],
    [
      "array [ -1 .. 0 ] of array [1..2] of byte",
      [
        [1, 2],
        [3, 4],
      ],
      "01020304",
    ],
    ["DINT[2]", [1, -1], "01000000 ffffffff"],
  ])("stores %s", async (type, value, expected) => {
    const device = await adsDevice({ tags: { "MAIN.x": { type, value } } });
    expect(device.value("MAIN.x")).toBe(digits(expected));
  });

  it.each([
    ["naturally", { struct: MIXED }, {}, [0, 8, 16], 24],
    ["with pack mode 1", { struct: MIXED, packMode: 1 }, {}, [0, 1, 9], 11],
    ["with pack mode 2", { struct: MIXED, packMode: 2 }, {}, [0, 2, 10], 12],
    ["with pack mode 4", { struct: MIXED, packMode: 4 }, {}, [0, 4, 12], 16],
    ["in a union", { struct: MIXED, union: true }, {}, [0, 0, 0], 8],
    ["in a function block", { struct: MIXED, functionBlock: true }, {}, [8, 16, 24], 32],
    [
      "in a 32-bit function block",
      { struct: MIXED, functionBlock: true },
      { pointerBytes: 4 },
      [4, 8, 16],
      24,
    ],
    [
      "in TwinCAT 2",
      { struct: MIXED, functionBlock: true },
      { twincat: 2, runtimes: [851] },
      [0, 1, 9],
      11,
    ],
  ])("aligns members %s", async (_name, ST, device, offsets, size) => {
    const { addressOf } = await adsDevice({ device, types: { ST }, tags: { x: { type: "ST" } } });
    const [, start, length] = addressOf("x");
    expect([["a", "b", "c"].map((member) => addressOf(`x.${member}`)[1] - start), length]).toEqual([
      offsets,
      size,
    ]);
  });

  it("packs BITs, and addresses each through the bit group", async () => {
    const { value, write, addressOf } = await adsDevice();
    const [group, offset] = addressOf("GVL.stMachine.stStatus.bBusy");
    expect([group, offset]).toEqual([0x4041, addressOf("GVL.stMachine.stStatus")[1] * 8 + 1]);
    expect(value("GVL.stMachine.stStatus")).toBe("05000700");
    write(group, offset, "01");
    expect(value("GVL.stMachine.stStatus")).toBe("07000700");
  });

  it("sets a union through any one member", async () => {
    const { plc } = await adsDevice();
    expect((await plc.getTag("union")).value).toEqual({ nWord: 0x1234, aBytes: [0x34, 0x12] });
    await plc.setTag("union", { nWord: 1 });
    expect((await plc.getTag("union")).value).toEqual({ nWord: 1, aBytes: [1, 0] });
  });
});

describe("names", () => {
  it.each([
    ["gvl.ITEST\0", "c7cf"],
    [" GVL . aMatrix[ -1, 2 ]", "0200"],
    ["GVL.aMatrix[1][1]", "0500"],
    ["GVL.stMachine.aPath[2].y", "0000000000001040"],
    ["GVL.pMotor^.bRunning", "01"],
    ["GVL.refInt", "c7cf"],
    ["TwinCAT_SystemInfoVarList._TaskInfo[1].CycleTime", "a0860100"],
    ["GVL.aMatrix[2,1]", 0x721],
    ["GVL.aMatrix[1]", 0x721],
    ["GVL.iTest.x", 0x710],
    ["GVL.iTest^", 0x710],
    ["GVL", 0x710],
  ])("resolves %j", async (name, expected) => {
    expect((await adsDevice()).value(name)).toBe(expected);
  });

  it("finds a variable or nothing for any name", async () => {
    const { value } = await adsDevice();
    const pieces = [
      "GVL.stMachine",
      "GVL.pMotor",
      ".aPath",
      ".x",
      "[1]",
      "[",
      "]",
      ",",
      "-",
      "^",
      "#",
      ".",
      " ",
      "9".repeat(400),
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
        const found = value(parts.join(""));
        expect(typeof found === "string" || [0x710, 0x721].includes(found)).toBe(true);
      }),
      FUZZ,
    );
  });

  it("follows a pointer anew at each use of a handle", async () => {
    const { plc, read, handleOf, addressOf } = await adsDevice({
      types: { Node: { struct: { n: "INT", next: "POINTER TO Node" } } },
      tags: {
        a: { type: "Node", value: { n: 1, next: "b" } },
        b: { type: "Node", value: { n: 2, next: "a" } },
      },
    });
    const handle = handleOf("a.next^.n");
    expect([read(0xf005, handle, 2), addressOf("a.next^.next^.n")]).toEqual([
      "0200",
      [0xf014, 0, 2],
    ]);
    await plc.setTag("a.next", "A");
    expect([read(0xf005, handle, 2), (await plc.getTag("a.next")).value]).toEqual(["0100", "a"]);
    await plc.setTag("a.next", "");
    expect(read(0xf005, handle, 2)).toBe(0x703);
  });

  it("lets a tag drive one member of another's symbol", async () => {
    const speed = {
      address: "GVL.fbMotor.rSpeed",
      type: "REAL",
      overlaps: ["motor"],
      signal: { kind: "ramp" },
    };
    const { value, advance } = await adsDevice({ extends: "ads", tags: { speed } });
    await advance(100);
    expect(value("GVL.fbMotor")).toBe(digits("0000000000000000 01000000 0000803f"));
    expect(value("TwinCAT_SystemInfoVarList._TaskInfo[1].CycleCount")).toBe("0a000000");
  });

  it("keeps each runtime's symbols apart", async () => {
    const tags = {
      "MAIN.n": { type: "INT", value: 1 },
      other: { address: "852:MAIN.n", type: "BYTE", value: 2 },
    };
    const { plc, value } = await adsDevice(
      { device: { runtimes: [851, 852] }, tags },
      { port: 852 },
    );
    expect(value("MAIN.n")).toBe("02");
    expect((await plc.journal({ unit: 852 })).entries[0].items).toMatchObject([
      { address: "852:MAIN.n", tags: ["other"] },
    ]);
  });
});

describe("entries", () => {
  const guid = (tail: string): string => `95190718 0000000000000000 ${tail}`;

  it("has a symbol's, padded to eight bytes", async () => {
    const tags = {
      n: { type: "DINT", at: "%MB4", access: "read", description: "Hi", attributes: { a: "b" } },
    };
    expect((await adsDevice({ tags })).readWrite(0xf009, 0, 798, "n")).toBe(
      digits(`40000000 20400000 04000000 04000000 03000000 2810 0000 0100 0400 0200
        ${text("n")} ${text("DINT")} ${text("Hi")} ${guid("00000009")} 0100 01 01 6100 6200`),
    );
  });

  it("has a string type's", async () => {
    expect((await adsDevice()).readWrite(0xf011, 0, 999, "string(255)")).toBe(
      digits(`48000000 01000000 00000000 00000000 00010000 00000000 1e000000 81000000 0b00 0000 0000 0000 0000
        ${text("STRING(255)")} 00 00 95190718 00000000000000 01 000000ff`),
    );
  });

  it("has neither base types nor an extended state in TwinCAT 2", async () => {
    const { ask, read, readWrite, value } = await adsDevice("ads/twincat2", { port: 801 });
    expect(value(".stRecipe")).toBe(`01b0040000${text("Mix 1").padEnd(42, "0")}`);
    expect([(read(0xf00f, 0, 64) as string).length / 2, readWrite(0xf011, 0, 999, "INT")]).toEqual([
      24, 0x710,
    ]);
    expect(ask(2, packed(240, 0, 16), 4, { port: 10_000 })).toBe(0x701);
  });
});

describe("a profile", () => {
  const tag = (x, more = {}) => ({ tags: { x, ...more } });
  const type = (T) => ({ types: { T } });

  it.each([
    [{ tags: { "a b": { type: "INT" } } }, "is not a symbol's name"],
    [tag({ type: "INT", address: "852:x" }), "port 852 is not in device.runtimes"],
    [tag({ type: "INT" }, { X: { type: "INT" } }), "overlaps x"],
    [tag({ type: "INT" }, { "x.y": { type: "INT" } }), "starts with another symbol's name"],
    [tag({ type: "INT[2]" }, { "x[0]": { type: "REAL" } }), "x[0] is INT, not float32"],
    [tag({ type: "INT", at: "%MW2" }), "write %MB100"],
    [tag({ type: "INT", at: "%MB4095" }), "passes the end of its area"],
    [tag({ type: "INT", at: "%MX0.0" }), "a bit holds BOOL"],
    [tag({ type: "BIT[8]" }), "no arrays of BIT"],
    [tag({ type: "STRING", value: "温" }), "is not in Windows-1252"],
    [tag({ type: "STRING(2)", value: "abc" }), "the text takes 3 bytes"],
    [tag({ type: "TIME", value: "-1s" }), "is outside time"],
    [tag({ type: "POINTER TO INT", value: "nowhere" }), "is no variable"],
    [tag({ type: "POINTER TO Nothing" }), "unknown type"],
    [{ types: { Int: { alias: "BYTE" } } }, "is a built-in type"],
    [type({ alias: "INT", packMode: 1 }), "is only for a struct"],
    [type({ struct: { a: "INT", A: "INT" } }), "case does not count"],
    [type({ struct: { a: "POINTER TO T[2]" } }), "only by its bare name"],
    [
      type({ struct: { a: "INT" }, methods: { M: { returns: { type: "INT", expression: "b" } } } }),
      "methods.M.returns",
    ],
    [{ device: { netId: "1.2.3.4" } }, "must be six numbers"],
  ])("is refused: %j", async (profile, message) => {
    await expect(adsDevice(profile)).rejects.toThrow(message);
  });
});

import { describe, expect, it } from "vitest";
import { offline } from "../../test/support/offline.ts";
import { asker } from "./testing/frames.ts";

const withTag = (tag, device = {}) => offline({ simulator: "focas", device, tags: { tag } });

describe("addresses", () => {
  it.each([
    [" r200 ", "R200", -12_345],
    ["R0201", "R201", 0xcf],
    ["g0.3", "G0.3", true],
    ["macro.100", "#100", Math.PI],
    ["# 199", "#199", "NaN"],
    ["z.Absolute", "Z.absolute", -25.5],
    ["1:STATUS.run", "status.run", "stop"],
    ["2:x.absolute", "2:X.absolute", 42.5],
    ["param.01020", "param.1020", [88, 89, 90]],
    ["ps10", "PS0010", true],
    ["o1000", "O1000", "(MAIN)"],
  ])("takes %j as %s", async (typed, address, value) => {
    const cnc = await offline("focas/31i-two-path");
    expect(await cnc.getTag(typed)).toMatchObject({ address, value });
  });

  it.each([
    ["R10000", "passes the area's 10000 bytes"],
    ["R0.8", "numbered 0 to 7"],
    ["#200", "outside the ranges in device.macros"],
    ["2:feed", "path 2 is not in device.paths"],
    ["SV0401", "no tag in the profile declares the alarm SV0401"],
    ["param.1", "declares the parameter"],
  ])("says what is wrong with %s", async (typed, message) => {
    await expect((await offline("focas")).getTag(typed)).rejects.toThrow(message);
  });

  it.each([
    ["X.absolute", 1.0004, "in steps of 0.001"],
    ["X.absolute", 3e6, "-2147483.648 to 2147483.647"],
    ["status.edit", -1, "0 to 32767"],
    ["program.name", "x".repeat(36), "holds 35"],
  ])("does not cut what is set in %s", async (address, value, message) => {
    await expect((await offline("focas")).setTag(address, value)).rejects.toThrow(message);
  });
});

describe("a profile", () => {
  it.each([
    [{ address: "X.absolut", type: "float64" }, 'did you mean "X.absolute"?'],
    [{ address: "feed", type: "string" }, "holds a number"],
    [{ address: "feed", type: "int32[2]" }, "cannot hold int32[2]"],
    [{ address: "program.name", type: "int32" }, "a string of up to 35 bytes"],
    [{ address: "R0.1", type: "int16" }, "a bit is bool"],
    [{ address: "R0", type: "datetime" }, "the PMC cannot hold datetime"],
    [{ address: "R0", type: "int16", text: "no" }, "is for alarms only"],
    [{ address: "#195", type: "float64[10]" }, "outside the ranges"],
    [{ address: "OT0500.A", type: "bool" }, "there is no axis A"],
    [{ address: "param.1", type: "int16[2]" }, "one for each of 3 axes"],
    [{ address: "param.1", type: "bool" }, "a parameter is bits, int8"],
    [{ address: "param.1", type: "int16", decimals: 1 }, "of type float32 or float64"],
  ])("is refused with the tag %j", async (tag, message) => {
    await expect(withTag(tag)).rejects.toThrow(message);
  });

  it.each([
    [{ paths: [{ axes: ["X", "X"] }] }, "names X twice"],
    [{ macros: ["9-1"] }, "is not a range within 0-99999"],
    [{ version: 13 }, "version"],
  ])("is refused with the device %j", async (device, message) => {
    await expect(offline({ simulator: "focas", device })).rejects.toThrow(message);
  });

  it("lays a PMC struct out with no padding, low byte first", async () => {
    const cnc = await offline({
      simulator: "focas",
      types: { Tool: { struct: { busy: "bool", life: "int16", name: "string(2)" } } },
      tags: { tool: { address: "D1", type: "Tool", value: { busy: true, life: 258, name: "T1" } } },
    });
    expect(asker(cnc)(0x8001, [1, 5, 9, 0])).toBe("0102015431");
  });

  it("can name a tag like an alarm, and put one on the axis names", async () => {
    const cnc = await offline({
      simulator: "focas",
      types: { Spindle: { struct: { speed: "int16" } } },
      tags: {
        sp1: { address: "D0", type: "Spindle", value: { speed: 7 } },
        names: { address: "param.1020", type: "uint8[3]" },
      },
    });
    expect((await cnc.getTag("sp1.speed")).value).toBe(7);
    expect((await cnc.getTag("names")).value).toEqual([88, 89, 90]);
  });

  it("can add a system variable", async () => {
    const cnc = await withTag({ address: "#3901", type: "int32", value: 5 }, { macros: [3901] });
    expect(asker(cnc)(0xa7, [3901, 1])).toBe("4014000000000000");
  });

  it("raises the starter's alarm from its position", async () => {
    const cnc = await offline("focas/starter");
    const ask = asker(cnc);
    expect(ask(0x1a)).toBe("00000000");
    await cnc.setClock({ advance: 2500 });
    expect(ask(0x1a)).toBe("00000010");
  });
});

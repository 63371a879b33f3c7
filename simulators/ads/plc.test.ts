import { describe, expect, it } from "vitest";
import { adsDevice } from "./testing/client.ts";
import { packed } from "./testing/requests.ts";

const SYSTEM = { port: 10_000 };
const ONLINE_CHANGES = "TwinCAT_SystemInfoVarList._AppInfo.OnlineChangeCnt";
const dataIn = (frames) =>
  frames.map((samples) => samples.map(({ handle, data }) => [handle, data]));

describe("stop and run", () => {
  it("notify the state at once, and leave values readable and writable", async () => {
    const { plc, ask, write, value, addressOf, subscribe, advance } = await adsDevice();
    subscribe([0xf100, 0, 2]);
    await advance(10);
    await plc.action("stop");
    expect(dataIn(await advance(0))).toEqual([[[1, "0600"]]]);
    await advance(100);
    const [group, offset] = addressOf("GVL.iTest");
    expect([write(group, offset, "0100"), value("GVL.iTest"), value("MAIN.nRamp")]).toEqual([
      "",
      "0100",
      "01000000",
    ]);
    expect(ask(5, packed(5, 0))).toBe("");
    expect(dataIn(await advance(0))).toEqual([[[1, "0500"]]]);
  });
});

describe("a reset of the PLC", () => {
  it("stops it, with its initial values", async () => {
    const { plc, ask, value } = await adsDevice();
    await plc.setTag("int16", 1);
    ask(5, packed(2, 0));
    expect([ask(4, packed()), value("GVL.iTest")]).toEqual(["06000000", "c7cf"]);
  });
});

describe("config mode", () => {
  it.each(["action", "control"])("by %s takes the PLC ports away until a restart", async (way) => {
    const { plc, ask, value } = await adsDevice();
    if (way === "action") await plc.action("config-mode");
    else ask(5, packed(16, 0), 0, SYSTEM);
    expect([ask(4, packed(), 0, SYSTEM), value("GVL.iTest")]).toEqual(["0f000100", 6]);
    if (way === "action") await plc.action("run");
    else ask(5, packed(2, 0), 0, SYSTEM);
    expect([ask(2, packed(240, 0, 6), 4, SYSTEM), ask(4, packed())]).toEqual([
      "050001000100",
      "05000000",
    ]);
  });
});

describe("a restart", () => {
  it("forgets handles and notifications, and all values but the retained", async () => {
    const { plc, ask, read, value, handleOf, subscribe, advance } = await adsDevice();
    const [handle, notification] = [handleOf("GVL.iTest"), subscribe("MAIN.nRamp")];
    for (const tag of ["int16", "retained"]) await plc.setTag(tag, 1);
    ask(5, packed(2, 0), 0, SYSTEM);
    expect([read(0xf005, handle, 2), ask(7, packed(notification)), await advance(50)]).toEqual([
      0x711,
      0x714,
      [],
    ]);
    expect([value("GVL.iTest"), value("GVL.nRetained")]).toEqual(["c7cf", "01000000"]);
  });

  it("is what reboot does", async () => {
    const { plc } = await adsDevice();
    await plc.setTag("int16", 1);
    await plc.action("reboot");
    expect((await plc.getTag("int16")).value).toBe(-12345);
  });
});

describe("a download", () => {
  it("moves the symbol version, and invalidates handles and notifications", async () => {
    const { plc, read, handleOf, subscribe, advance } = await adsDevice();
    const handle = handleOf("GVL.iTest");
    for (const place of ["MAIN.nRamp", "GVL.iTest", [0xf008, 0, 1]]) subscribe(place);
    await advance(10);
    await plc.action("download");
    expect(dataIn(await advance(100))).toEqual([[[1, ""]], [[2, ""]], [[3, "02"]]]);
    expect([handleOf("GVL.iTest") >>> 24, read(0xf005, handle, 2)]).toEqual([2, 0x711]);
  });

  it("with shift, makes a cached address read other memory", async () => {
    const { plc, read, addressOf } = await adsDevice();
    const cached = addressOf("GVL.aiBig[10]");
    expect(read(...cached)).toBe("1615");
    await plc.action("download", { shift: true });
    expect([read(...cached), read(...addressOf("GVL.aiBig[10]"))]).toEqual(["0605", "1615"]);
  });
});

describe("an online change", () => {
  it("counts up, and keeps the symbol version, values, handles and notifications", async () => {
    const { plc, read, value, handleOf, subscribe, advance } = await adsDevice();
    const handle = handleOf("GVL.iTest");
    for (const place of ["MAIN.nRamp", ONLINE_CHANGES]) subscribe(place);
    await plc.setTag("int16", 1);
    await plc.setTag("%MB7", 9);
    await advance(10);
    await plc.action("online-change", {
      profile: { extends: "ads", tags: { added: { type: "INT", value: 5 } } },
    });
    expect(dataIn(await advance(10))).toEqual([[[2, "01000000"]], [[1, "02000000"]]]);
    expect([
      read(0xf008, 0, 1),
      read(0xf005, handle, 2),
      read(0x4020, 7, 1),
      value("added"),
    ]).toEqual(["01", "0100", "09", "0500"]);
  });

  it("with shift, invalidates what moved, and takes values and pointers along", async () => {
    const { plc, read, value, handleOf, subscribe, advance } = await adsDevice();
    const [moved, located] = [handleOf("GVL.iTest"), handleOf("GVL.nMarker")];
    for (const place of ["GVL.iTest", "GVL.nMarker", ONLINE_CHANGES]) subscribe(place);
    await plc.setTag("motor.rSpeed", 1);
    await advance(10);
    await plc.action("online-change", { shift: true });
    await plc.setTag("marker", 2);
    expect(dataIn(await advance(10))).toEqual([[[1, ""]], [[3, "01000000"]], [[2, "0200"]]]);
    handleOf("GVL.bTest");
    expect([read(0xf005, moved, 2), read(0xf005, located, 2), value("GVL.pMotor^.rSpeed")]).toEqual(
      [0x711, "0200", "0000803f"],
    );
  });

  it("keeps the members that a changed struct still has", async () => {
    const withMembers = (struct) => ({
      simulator: "ads",
      types: { ST: { struct } },
      tags: { x: { type: "ST[2]" } },
    });
    const { plc } = await adsDevice(withMembers({ a: "INT", b: "INT" }));
    await plc.setTag("x", [
      { a: 1, b: 2 },
      { a: 3, b: 4 },
    ]);
    await plc.action("online-change", { profile: withMembers({ c: "LREAL", b: "INT" }) });
    expect((await plc.getTag("x")).value).toEqual([
      { c: 0, b: 2 },
      { c: 0, b: 4 },
    ]);
  });
});

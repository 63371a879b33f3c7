import { describe, expect, it } from "vitest";
import { hex } from "../../../test/support/hex.ts";
import { adsDevice, digits } from "../testing/client.ts";
import { addRequest, ams, packed, readWriteRequest } from "../testing/requests.ts";

const ALL = 0xffff_ffff;
const MARKER = [0x4020, 2048, 2];
const MISSING = [0x4020, 9999, 3];

describe("single commands", () => {
  it("reports the identity and state of both ports", async () => {
    const { ask } = await adsDevice();
    const name = (text) => Buffer.from(text.padEnd(16, "\0")).toString("hex");
    expect(ask(1, packed())).toBe(`0301b80f${name("Plc30 App")}`);
    expect(ask(1, packed(), 0, { port: 10_000 })).toBe(`0301b80f${name("TwinCAT System")}`);
    expect(ask(2, packed(240, 0, 16), 4, { port: 10_000 })).toBe(
      digits("0500 0100 0000 0301b80f 000000000000"),
    );
  });

  it("reads and writes bytes and bits by address, over the same memory", async () => {
    const { plc, read, write } = await adsDevice();
    expect([write(0x4020, 10, "0102"), write(0x4021, 87, "01")]).toEqual(["", ""]);
    expect([read(0x4020, 10, 2), read(0x4021, 89, 1), read(0xf021, 1, 1)]).toEqual([
      "8102",
      "01",
      "01",
    ]);
    expect([read(0x4025, 0, 4), read(0x2000, 0x101, 4)]).toEqual(["00100000", "a0860100"]);
    expect((await plc.getTag("%mb10")).value).toBe(0x81);
  });

  it.each([
    ["an unknown group", 2, packed(0x1234, 0, 4), 0x701, 8],
    ["an offset past the area", 2, packed(0x4020, 4096, 1), 0x703, 8],
    ["a length past the area", 2, packed(0x4020, 0, ALL), 0x705, 8],
    ["a path through a pointer by its address", 2, packed(0xf014, 0, 4), 0x701, 8],
    ["an unknown handle", 2, packed(0xf005, 5, 4), 0x711, 8],
    ["releasing an unknown handle", 3, packed(0xf006, 0, 4, 5), 0x711, 4],
    ["writing the symbol version", 3, packed(0xf008, 0, 1, "x"), 0x704, 4],
    ["a write with less data than it says", 3, packed(0x4020, 0, 8, 1), 0x705, 4],
    ["an empty name", 9, readWriteRequest(0xf003, 0, 4), 0x710, 8],
    ["no room for a handle", 9, readWriteRequest(0xf003, 0, 0, "GVL.iTest"), 0x705, 8],
    ["no room for an entry", 9, readWriteRequest(0xf009, 0, 30, "GVL.iTest"), 0x705, 8],
    ["an unknown type", 9, readWriteRequest(0xf011, 0, ALL, "ST_None"), 0x710, 8],
    ["client-side polling", 6, addRequest(0x4020, 0, 4, { mode: 1 }), 0x713, 8],
    ["an unknown notification", 7, packed(9), 0x714, 4],
    ["control state 0", 5, packed(0, 0), 0x701, 4],
    ["an unknown command", 10, packed(), 0x701, 4],
  ])("refuses %s, and keeps the fixed fields", async (_name, command, data, code, size) => {
    const reply = (await adsDevice()).line.send(ams(command, data));
    expect(reply.subarray(38)).toEqual(packed(code, 0).subarray(0, size));
  });

  it("takes a read length as a ceiling, and allocates nothing for it", async () => {
    const { read, value, handleOf } = await adsDevice();
    const handle = handleOf("GVL.diTest");
    const before = process.memoryUsage().arrayBuffers;
    expect([read(0xf005, handle, ALL), value("GVL.diTest")]).toEqual(["eb32a4f8", "eb32a4f8"]);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
    expect(read(0xf005, handle, 2)).toBe("eb32");
    expect(
      [8, 24, 64, 1024].map((length) => (read(0xf00f, 0, length) as string).length / 2),
    ).toEqual([8, 24, 64, 64]);
  });

  it("takes a write that is shorter than the variable, and refuses a longer one", async () => {
    const { plc, write, handleOf } = await adsDevice();
    expect(write(0xf005, handleOf("GVL.wsWriteTarget"), "68006900")).toBe("");
    expect((await plc.getTag("write_wstring")).value).toBe("hi");
    expect(write(0xf005, handleOf("GVL.iTest"), "010203")).toBe(0x705);
  });
});

describe("handles", () => {
  it("carry the symbol version, and with room the size and the type", async () => {
    const { readWrite } = await adsDevice();
    expect(readWrite(0xf003, 0, 100, "GVL.iTest")).toBe(
      digits("00008001 02000000 00000000 0300 494e5400"),
    );
  });

  it("last until their last release, on any connection", async () => {
    const { plc, read, write, handleOf } = await adsDevice();
    const [handle] = [handleOf("GVL.iTest"), handleOf("gvl.itest")];
    const release = () => write(0xf006, 0, packed(handle).toString("hex"));
    release();
    expect(
      plc
        .open()
        .send(ams(2, packed(0xf005, handle, 2)))
        .subarray(46),
    ).toEqual(hex("c7cf"));
    expect([release(), read(0xf005, handle, 2), release()]).toEqual(["", 0x711, 0x711]);
    expect(
      (await plc.journal({ op: "read-by-handle", tag: "int16" })).entries[0].items[0].address,
    ).toBe("GVL.iTest");
  });

  it("run out at the limit, until one is released", async () => {
    const { read, write, readWrite, handleOf } = await adsDevice({
      extends: "ads",
      device: { limits: { handles: 1 } },
    });
    const handle = handleOf("GVL.bTest");
    expect(readWrite(0xf003, 0, 4, "GVL.iTest")).toBe(0x70a);
    write(0xf006, 0, packed(handle).toString("hex"));
    expect(read(0xf005, handleOf("GVL.iTest"), 2)).toBe("c7cf");
    expect(readWrite(0xf003, 0, 4, "GVL.bTest")).toBe(0x70a);
  });
});

describe("sum commands", () => {
  it.each([
    [0xf080, "03070000 00000000 000000 efbe"],
    [0xf083, "03070000 00000000 00000000 02000000 000000 efbe"],
    [0xf084, "03070000 00000000 00000000 02000000 efbe"],
  ])("reads through group %i", async (group, expected) => {
    expect((await adsDevice()).readWrite(group, 2, 99, ...MISSING, ...MARKER)).toBe(
      digits(expected),
    );
  });

  it("gives only data for F080 with no count, and 702 for a pointer's group", async () => {
    const { readWrite } = await adsDevice();
    expect(readWrite(0xf080, 0, 4, ...MARKER, ...MARKER)).toBe("efbeefbe");
    expect(readWrite(0xf080, 1, 5, 0xf014, 0, 1)).toBe("0207000000");
  });

  it("writes each item that it can", async () => {
    const { read, readWrite } = await adsDevice();
    expect(readWrite(0xf081, 2, 8, ...MISSING, ...MARKER, hex("aaaaaa 0102"))).toBe(
      "0307000000000000",
    );
    expect(read(0x4020, 2048, 2)).toBe("0102");
  });

  it("packs the answers of F082 at their returned lengths", async () => {
    const { readWrite } = await adsDevice();
    expect(
      readWrite(0xf082, 2, ALL, 0xf004, 0, ALL, 4, 0xf004, 0, ALL, 9, "none", "GVL.iTest"),
    ).toBe(digits("10070000 00000000 00000000 02000000 c7cf"));
  });

  it("adds and deletes notifications", async () => {
    const { readWrite, advance } = await adsDevice();
    expect(readWrite(0xf085, 2, 16, addRequest(0x4020, 9999, 1), addRequest(0x4020, 2048, 2))).toBe(
      digits("03070000 00000000 00000000 01000000"),
    );
    expect(await advance(10)).toEqual([[{ handle: 1, at: 10, data: "efbe" }]]);
    expect(readWrite(0xf086, 2, 8, 1, 1)).toBe("0000000014070000");
  });

  it.each([
    ["too many items", [0xf080, 10_001, ALL], 0x70b],
    ["a list shorter than its count", [0xf080, 2, 99, ...MARKER], 0x705],
    ["slots past the read length", [0xf080, 1, 5, ...MARKER], 0x705],
    ["slots past any reply", [0xf083, 1, ALL, 0x4020, 0, ALL], 0x705],
    ["data shorter than announced", [0xf081, 1, 4, ...MARKER], 0x705],
  ])("refuses %s", async (_name, request, code) => {
    expect((await adsDevice()).readWrite(...request)).toBe(code);
  });

  it("puts a fault's error on the item that it names, and a router's in the header", async () => {
    const { plc, line, readWrite, addressOf } = await adsDevice();
    const items = [...addressOf("GVL.iTest"), ...MARKER];
    await plc.addFault({
      kind: "error",
      code: "busy",
      match: { op: "read-by-address", tag: "int16" },
      count: 1,
    });
    line.send(ams(9, readWriteRequest(0xf080, 2, 12, ...items)));
    await plc.addFault({ kind: "error", code: "port-disabled", count: 1 });
    expect(line.send().subarray(46)).toEqual(hex("08070000 00000000 0000 efbe"));
    line.send(ams(4, packed()));
    expect((await plc.journal({ op: "sum-read" })).entries[0].items).toMatchObject([
      { tags: ["int16"], error: { name: "busy" } },
      { tags: ["marker"], error: undefined },
    ]);
    expect(line.send().subarray(26)).toEqual(packed(0, 0x12, 7));
    expect(readWrite(0xf080, 2, 12, ...items)).toBe(digits("00000000 00000000 c7cf efbe"));
  });
});

describe("methods", () => {
  it("set members, and answer with the return value and then the outputs", async () => {
    const { plc, readWrite, read, handleOf } = await adsDevice();
    const handle = handleOf("gvl.pmotor^#accelerate");
    // 1450.5 + 2000 = 3450.5
    expect(readWrite(0xf005, handle, ALL, hex("0000fa44"))).toBe("00a8574501");
    expect((await plc.getTag("motor.rSpeed")).value).toBe(3450.5);
    expect([
      readWrite(0xf005, handle, ALL),
      readWrite(0xf005, handle, 4, 0),
      read(0xf005, handle, 4),
    ]).toEqual([0x705, 0x705, 0x704]);
    expect(readWrite(0xf003, 0, 4, "GVL.fbMotor#Brake")).toBe(0x710);
  });
});

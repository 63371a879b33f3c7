// Requests and replies marked as examples are those of the Modbus Application Protocol V1.1b3.

import { describe, expect, it } from "vitest";
import { modbusDevice, spaced } from "../testing/frames.ts";

const bits = (digits) => [...digits].map((digit) => digit === "1");
const words = (address, value) => ({ address, type: `uint16[${value.length}]`, value });

describe("the specification's examples", () => {
  const profile = {
    device: { files: { 3: 20, 4: 20 }, exceptionStatus: 500 },
    tags: {
      coils: { address: "C19", type: "bool[19]", value: bits("1011001111010110101") },
      inputs: { address: "DI196", type: "bool[22]", value: bits("0011010111011011101011") },
      status: { address: "C500", type: "bool[8]", value: bits("10110110") },
      holding: words("HR107", [555, 0, 100]),
      input: words("IR8", [10]),
      mixed: words("HR3", [0xfe, 0xacd, 1, 3, 0xd, 0xff]),
      queue: words("HR1246", [2, 440, 4740]),
      fileFour: words("FR4:1", [0x0dfe, 0x20]),
      fileThree: words("FR3:9", [0x33cd, 0x40]),
    },
  };

  it.each([
    ["01 0013 0013", "01 03 cd6b05"],
    ["02 00c4 0016", "02 03 acdb35"],
    ["03 006b 0003", "03 06 022b 0000 0064"],
    ["04 0008 0001", "04 02 000a"],
    ["07", "07 6d"],
    ["08 0000 a537", "08 0000 a537"],
    ["14 0e 06 0004 0001 0002 06 0003 0009 0002", "14 0c 05 06 0dfe 0020 05 06 33cd 0040"],
    ["17 0003 0006 000e 0003 06 00ff00ff00ff", "17 0c 00fe 0acd 0001 0003 000d 00ff"],
    ["18 04de", "18 0006 0002 01b8 1284"],
  ])("%s gets %s", async (request, reply) => {
    expect((await modbusDevice(profile)).ask(request)).toBe(spaced(reply));
  });

  it.each([
    ["05 00ac ff00", "05 00ac ff00", "01 00ab 0003", "01 01 02"],
    ["06 0001 0003", "06 0001 0003", "03 0001 0001", "03 02 0003"],
    ["0f 0013 000a 02 cd01", "0f 0013 000a", "01 0012 000c", "01 02 9a03"],
    ["10 0001 0002 04 000a 0102", "10 0001 0002", "03 0000 0004", "03 08 0000 000a 0102 0000"],
    [
      "15 0d 06 0004 0007 0003 06af04be100d",
      "15 0d 06 0004 0007 0003 06af04be100d",
      "14 07 06 0004 0008 0002",
      "14 06 05 06 04be 100d",
    ],
  ])("%s is carried out", async (request, reply, check, expected) => {
    const { ask } = await modbusDevice({ device: profile.device });
    expect([ask(request), ask(check)]).toEqual([spaced(reply), spaced(expected)]);
  });

  it("masks a register", async () => {
    const { ask } = await modbusDevice({ tags: { masked: words("HR4", [0x12]) } });
    expect([ask("16 0004 00f2 0025"), ask("03 0004 0001")]).toEqual([
      "16 00 04 00 f2 00 25",
      "03 02 00 17",
    ]);
  });
});

describe("limits, and the order of exceptions", () => {
  const zeros = (count) => "00".repeat(count);

  it.each([
    ["2000 coils", "01 0000 07d0", "01 fa"],
    ["2001 coils", "01 0000 07d1", "81 03"],
    ["no inputs", "02 0000 0000", "82 03"],
    ["125 registers", "03 0000 007d", "03 fa"],
    ["126 registers", "04 0000 007e", "84 03"],
    ["the last register", "03 ffff 0001", "03 02"],
    ["past the last register", "03 ffff 0002", "83 02"],
    ["a bad quantity at a bad address", "03 ffff 007e", "83 03"],
    ["a short request", "03 0000 00", "83 03"],
    ["a long request", "03 0000 0001 00", "83 03"],
    ["a coil value of 0001", "05 0000 0001", "85 03"],
    ["1968 coils written", `0f 2000 07b0 f6 ${zeros(246)}`, "0f 20"],
    ["1969 coils written", `0f 2000 07b1 f7 ${zeros(247)}`, "8f 03"],
    ["a byte count that differs from the quantity", "0f 2000 0009 01 ff", "8f 03"],
    ["a byte count that differs from the frame", "10 2000 0002 04 0000", "90 03"],
    ["123 registers written", `10 3000 007b f6 ${zeros(246)}`, "10 30"],
    ["124 registers written", `10 3000 007c f8 ${zeros(248)}`, "90 03"],
    ["125 read with 121 written", `17 0000 007d 3000 0079 f2 ${zeros(242)}`, "17 fa"],
    ["126 read with 1 written", "17 0000 007e 3000 0001 02 0000", "97 03"],
    ["122 written with a read", `17 0000 0001 3000 007a f4 ${zeros(244)}`, "97 03"],
    ["a queue longer than 31", "18 0032", "98 03"],
    ["a missing file", "14 07 06 0002 0000 0001", "94 02"],
    ["another reference type", "14 07 05 0001 0000 0001", "94 02"],
    ["records past a file's end", "14 07 06 0001 0063 0002", "94 02"],
    ["records that overfill the reply", "14 0e 06 0001 0000 0064 06 0001 0000 0064", "94 03"],
    ["a broken record group", "14 08 06 0001 0000 0001 00", "94 03"],
    ["an unknown function", "41", "c1 01"],
    ["an exception as a request", "83 02", "83 01"],
    ["an unknown diagnostic", "08 0005 0000", "88 01"],
    ["a diagnostic with bad data", "08 000b 0001", "88 03"],
    ["CANopen", "2b 0d 00 00", "ab 01"],
    ["identification code 5", "2b 0e 05 00", "ab 03"],
    ["one unknown object", "2b 0e 04 03", "ab 02"],
  ])("%s", async (_name, request, start) => {
    expect((await modbusDevice("modbus")).ask(request).slice(0, 5)).toBe(start);
  });

  it("writes before it reads in function 23", async () => {
    expect((await modbusDevice({})).ask("17 0005 0001 0005 0001 02 beef")).toBe("17 02 be ef");
  });

  it("writes nothing when any part of a request is refused", async () => {
    const { ask, plc } = await modbusDevice({
      device: { files: { 1: 4 } },
      tags: { fixed: { address: "HR1", type: "int16", access: "read" } },
    });
    expect(ask("10 0000 0002 04 1111 2222")).toBe("90 02");
    expect(ask("17 ffff 0002 0000 0001 02 1111")).toBe("97 02");
    expect(ask("15 12 06 0001 0000 0001 1111 06 0001 0004 0001 2222")).toBe("95 02");
    expect([(await plc.getTag("HR0")).value, (await plc.getTag("FR1:0")).value]).toEqual([0, 0]);
  });
});

describe("identification", () => {
  const text = (string) => Buffer.from(string).toString("hex");
  const identity = { vendorName: "V", productCode: "P", revision: "1", modelName: "M" };

  it("streams each level, gives one object, and starts again at an unknown one", async () => {
    const { ask } = await modbusDevice({ device: { identity } });
    const basic = `00 01 ${text("V")} 01 01 ${text("P")} 02 01 ${text("1")}`;
    expect(ask("2b 0e 01 00")).toBe(spaced(`2b 0e 01 82 00 00 03 ${basic}`));
    expect(ask("2b 0e 01 55")).toBe(ask("2b 0e 01 00"));
    expect(ask("2b 0e 02 02")).toBe(
      spaced(`2b 0e 02 82 00 00 02 02 01 ${text("1")} 05 01 ${text("M")}`),
    );
    expect(ask("2b 0e 04 05")).toBe(spaced(`2b 0e 04 82 00 00 01 05 01 ${text("M")}`));
  });

  it("says where to go on when the objects overfill a reply", async () => {
    const { ask } = await modbusDevice({
      device: { identity: { ...identity, extended: { 128: "x".repeat(244) } } },
    });
    expect(ask("2b 0e 03 00")).toMatch(/^2b 0e 03 83 ff 80 04 /);
    expect(ask("2b 0e 03 80")).toBe(spaced(`2b 0e 03 83 00 00 01 80 f4 ${"78".repeat(244)}`));
  });

  it("reports the run flag", async () => {
    const { ask, plc } = await modbusDevice({
      device: { serverId: 7, identity: { productName: "ab" } },
    });
    expect(ask("11")).toBe("11 04 07 ff 61 62");
    await plc.action("stop");
    expect(ask("11")).toBe("11 04 07 00 61 62");
  });
});

describe("diagnostics", () => {
  it("counts messages, completions and exceptions, and logs them newest first", async () => {
    const { ask } = await modbusDevice({});
    ask("03 0000 0001");
    ask("03 ffff 0002");
    expect([ask("0b"), ask("0b")]).toEqual(["0b 00 00 00 01", "0b 00 00 00 01"]);
    expect(ask("0c")).toBe(spaced("0c 0f 0000 0001 0005 80 40 80 40 80 41 80 40 80"));
    expect([ask("08 000d 0000"), ask("08 000e 0000")]).toEqual([
      "08 00 0d 00 01",
      "08 00 0e 00 07",
    ]);
    ask("08 000a 0000");
    expect(ask("08 000b 0000")).toBe("08 00 0b 00 01");
  });

  it("keeps 64 events", async () => {
    const { ask } = await modbusDevice({});
    for (let count = 0; count < 40; count++) ask("07");
    expect(ask("0c")).toBe(spaced(`0c 46 0000 0028 0029 ${"8040".repeat(32)}`));
  });

  it("does nothing in listen-only mode until communications restart", async () => {
    const { ask } = await modbusDevice({});
    expect([
      ask("08 0004 0000"),
      ask("06 0000 0001"),
      ask("08 0000 1234"),
      ask("08 0001 0000"),
    ]).toEqual(["", "", "", ""]);
    expect(ask("03 0000 0001")).toBe("03 02 00 00");
  });
});

import { describe, expect, it } from "vitest";
import { offline } from "../../../test/support/offline.ts";
import { packed, pccc, REQUESTER, rockwellDevice, text } from "../testing/frames.ts";

/** `ask` gives STS, and then the data or EXT STS. */
async function processor(profile) {
  const { plc, ask } = await rockwellDevice(profile);
  return {
    plc,
    value: async (tag) => (await plc.getTag(tag)).value,
    ask(command) {
      const [, head, status, rest] = /^(.{24})(..)3412(.*)$/.exec(ask(pccc(command)));
      expect(head).toBe(packed(`cb000000 ${REQUESTER} 4${command[1]}`));
      return status + rest;
    },
  };
}

describe("commands", () => {
  it.each([
    ["pccc", "0f a2 02 07 89 00 00", "00 c7cf"],
    ["pccc", "0f a1 04 08 8a 00", "00 2b529a44"],
    ["pccc", "0f a2 02 0a 89 ff2c01 00", "00 5a5b"],
    ["pccc", "0f a2 06 04 86 00 00", "00 00c0 f401 0000"],
    ["pccc", "0f a2 02 04 86 00 01", "00 f401"],
    ["pccc", "0f a2 0a 09 8d 00 00", `00 0700 ${text("isrmca\0k")}`],
    ["pccc", "0f a2 02 01 83 01 00", "00 0500"],
    ["pccc", "06 00 abcd", "00 abcd"],
    ["pccc", "0f a2 02 63 89 00 00", "10"],
    ["pccc", "0f a2 02 07 8a 00 00", "10"],
    ["pccc", "0f a2 04 07 89 d1 00", "10"],
    ["pccc", "0f aa 04 07 89 00 00 0100", "10"],
    ["pccc", "0f 99", "10"],
    ["pccc/slc500", "0f a2 ee 0a 89 00 00", "10"],
    ["pccc/slc500", "0f 01 0000 0100 06 07 00 02", "10"],
    ["pccc/plc5", "0f 01 0000 0200 06 08 00 04", "00 9a44 2b52"],
    ["pccc/plc5", "0f 01 0100 0200 06 0a ff2b01 02", "00 5a5b"],
    ["pccc/plc5", "0f 01 0000 0100 0e 04 00 01 02", "00 f401"],
    ["pccc/plc5", "0f 68 0000 0200 06 07 0a 0200", "00 9509 42 0cfe 70fe"],
    ["pccc/plc5", "0f 68 0000 0100 06 08 00 0100", "00 9609 9408 2b529a44"],
    ["pccc/plc5", "0f 01 0000 0100 06 63 00 02", "f0 06"],
    ["pccc/plc5", "0f 01 0000 0200 06 07 d1 04", "f0 0a"],
    ["pccc/plc5", "0f 67 0000 0100 06 07 64 9408 00000000", "f0 11"],
  ])("%s answers %s with %s", async (profile, command, reply) => {
    expect((await processor(profile)).ask(command)).toBe(packed(reply));
  });

  it.each([
    ["0f ab 02 07 89 00 00 0f00 0500", "N7:0", -12347],
    ["0f ab 04 08 8a 64 00 ffff 00002040", "F8:100", 2.5],
    ["0f ab 04 13 91 00 00 00000080 00000000", "L19:0", 2024026859],
    ["0f ab 54 09 8d 64 00 ffff 0400 62616463", "ST9:100", "abcd"],
    ["0f 00 0000 0200 06 08 64 2040 0000", "F8:100", 2.5],
    ["0f 26 06 07 64 ffff 0300 06 07 64 feff 0400", "N7:100", 6],
    ["0f 67 0100 0300 06 07 63 42 0900", "N7:100", 9],
  ])("carries out %s", async (command, address, expected) => {
    const { ask, value } = await processor("pccc");
    expect([ask(command), await value(address)]).toEqual(["00", expected]);
  });

  it("protects a read-only bit, and not its neighbours", async () => {
    const tags = { locked: { address: "B3/17", type: "bool", access: "read" } };
    const { ask, value } = await processor({ simulator: "pccc", tags });
    expect(ask("0f aa 02 03 85 01 00 ffff")).toBe("f00b");
    expect(ask("0f ab 02 03 85 01 00 0400 ffff")).toBe("00");
    expect(await value("b3:1")).toBe(4);
  });

  it("shows the mode in the status block", async () => {
    const { plc, ask } = await processor("pccc");
    expect(ask("06 03")).toMatch(new RegExp(`^0000ee34.{4}${text("1747-L552/C")}000006.{10}$`));
    await plc.action("stop");
    expect(ask("06 03")).toMatch(/000001.{10}$/);
  });
});

describe("timers and counters", () => {
  it("repeat, count, and take a client's preset", async () => {
    const { plc, ask, value } = await processor("pccc");
    await plc.setClock({ advance: 5000 });
    expect(await value("timer")).toEqual({ PRE: 500, ACC: 500, EN: true, TT: false, DN: true });
    await plc.setClock({ advance: 10 });
    ask("0f aa 02 04 86 00 01 0a00");
    await plc.setClock({ advance: 1000 });
    expect(await value("timer")).toMatchObject({ PRE: 10, ACC: 1, TT: true, DN: false });
    expect(await value("counter")).toMatchObject({ ACC: 11, DN: true, OV: false });
    await plc.setClock({ advance: 32_757 * 100 });
    expect(await value("counter")).toMatchObject({ ACC: -32_768, OV: true });
  });

  it("run once while enabled, and halt with the processor", async () => {
    const tags = {
      delay: { address: "T4:1", type: "timer", value: { PRE: 3 }, runs: "once", timeBase: "1s" },
    };
    const { plc, value } = await processor({ simulator: "pccc", tags });
    const after = async (ms) => (await plc.setClock({ advance: ms })) && value("T4:1.ACC");
    expect(await after(9000)).toBe(0);
    await plc.setTag("T4:1/EN", true);
    expect(await after(2000)).toBe(2);
    await plc.action("stop");
    expect(await after(9000)).toBe(2);
    await plc.action("run");
    expect([await after(9000), await value("T4:1/13")]).toEqual([3, true]);
    await plc.setTag("T4:1.EN", false);
    expect(await value("delay")).toMatchObject({ ACC: 0, DN: false });
  });
});

describe("profiles", () => {
  it.each([
    ["pccc", "N8:0", "int16", /file 8 is always F8/],
    ["pccc", "N7:210", "int16", /files allows 210/],
    ["pccc", "N9:0", "int16", /already ST9/],
    ["pccc", "F8:50", "int16", /holds float32/],
    ["pccc", "B3:9", "bool", /needs a bit/],
    ["pccc", "T4:1.ACK", "int16", /did you mean "ACC"/],
    ["pccc", "40001", "int16", /not an address/],
    ["pccc/slc500", "N20:256", "int16", /limits.elements allows 256/],
    ["pccc/slc500", "L20:0", "int32", /no L files/],
  ])("%s refuses %s as %s", async (base, address, type, message) => {
    await expect(offline({ extends: base, tags: { x: { address, type } } })).rejects.toThrow(
      message,
    );
  });
});

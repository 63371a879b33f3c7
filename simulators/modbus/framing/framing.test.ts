import { describe, expect, it, vi } from "vitest";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";
import { streamProperties } from "../../../test/support/stream-properties.ts";
import { ascii, EVERY_FUNCTION, mbap, rtu, withCrc } from "../testing/frames.ts";

const READ_INPUT = "04 0000 0001";
const framed = (framing, device = {}) => ({ extends: "modbus", device: { framing, ...device } });

describe.each([
  ["mbap", mbap, undefined],
  ["rtu", rtu, undefined],
  ["rtu with a right CRC", rtu, (frame) => withCrc(frame.subarray(0, -2))],
  ["ascii", ascii, undefined],
])("%s", (name, frame, reseal) => {
  streamProperties({
    profile: framed(name.split(" ")[0]),
    frames: EVERY_FUNCTION.map((pdu) => frame(pdu)),
    bystander: [frame(READ_INPUT)],
    reseal,
  });
});

describe("mbap", () => {
  it("echoes the transaction and the unit", async () => {
    const line = (await offline("modbus")).open();
    expect(line.send("beef 0000 0006 f7 03 0000 0001")).toEqual(
      hex("beef 0000 0005 f7 03 02 cfc7"),
    );
  });

  it.each([
    ["another protocol", "0001 0001 0006 01 03 0000 0001"],
    ["a length with no room for a function", "0001 0000 0001 01"],
    ["a length past any frame", "0001 0000 ffff 01 03"],
    ["HTTP", Buffer.from("GET / HTTP/1.1\r\n\r\n")],
  ])("closes on %s, after answering what came before", async (_name, bytes) => {
    const plc = await offline("modbus");
    const line = plc.open();
    const stream = Buffer.concat([mbap(READ_INPUT), Buffer.isBuffer(bytes) ? bytes : hex(bytes)]);
    expect(line.send(stream)).toEqual(mbap("04 02 002a"));
    expect(line.connection.isOpen).toBe(false);
    expect((await plc.journal()).entries.at(-1).name).toBe("malformed");
  });
});

describe("rtu", () => {
  it("answers with the CRC that the serial line guide's method gives", async () => {
    const line = (await offline(framed("rtu"))).open();
    // 01 03 00 00 00 01 84 0a is the frame that every Modbus primer starts with.
    expect(line.send("01 03 0000 0001 840a")).toEqual(rtu("03 02 cfc7"));
  });

  it("is silent on a bad CRC, counts it, and answers the next frame", async () => {
    const line = (await offline(framed("rtu"))).open();
    expect(line.send("01 03 0000 0001 840b")).toHaveLength(0);
    expect(line.send(rtu("08 000c 0000"))).toEqual(rtu("08 000c 0001"));
  });

  it("finds the end of an unknown function by its CRC", async () => {
    const line = (await offline(framed("rtu"))).open();
    const replies = line.send(Buffer.concat([rtu("41 010203"), rtu(READ_INPUT)]));
    expect(replies).toEqual(Buffer.concat([rtu("c1 01"), rtu("04 02 002a")]));
  });

  it("keeps the 00 that ends a CRC, and finds a poll behind a broken frame", async () => {
    const line = (await offline(framed("rtu"))).open();
    expect(line.send("01 41 0010 5000")).toEqual(rtu("c1 01"));
    expect(line.send(rtu(READ_INPUT))).toEqual(rtu("04 02 002a"));
    line.send("01 10 0000 007b f6");
    expect(line.send(rtu(READ_INPUT))).toEqual(rtu("04 02 002a"));
  });

  it("forgets half a frame after a silence", async () => {
    const line = (await offline(framed("rtu"))).open();
    line.send("01 10 0000 0010 20");
    await vi.waitUntil(() => performance.now() - line.connection.lastInputAt > 260);
    expect(line.send(rtu(READ_INPUT))).toEqual(rtu("04 02 002a"));
  });

  it("carries a broadcast out on every unit, and leaves it and foreign units unanswered", async () => {
    const plc = await offline(framed("rtu", { units: { 1: {}, 2: {} } }));
    const line = plc.open();
    expect(line.send(rtu("06 0007 002a", 0))).toHaveLength(0);
    expect(line.send(rtu(READ_INPUT, 9))).toHaveLength(0);
    expect([(await plc.getTag("HR7")).value, (await plc.getTag("2:HR7")).value]).toEqual([42, 42]);
  });

  it("offers no wrong-id, since its frames have none", async () => {
    const plc = await offline(framed("rtu"));
    await expect(plc.addFault({ kind: "wrong-id" })).rejects.toThrow("these replies carry no id");
  });
});

describe("ascii", () => {
  it("takes lower case, skips noise and starts again at a colon", async () => {
    const line = (await offline(framed("ascii"))).open();
    expect(line.send(Buffer.from("noise:0103:010400000001fa\r\n")).toString()).toBe(
      ":010402002ACF\r\n",
    );
  });

  it("is silent on a bad LRC", async () => {
    const line = (await offline(framed("ascii"))).open();
    expect(line.send(Buffer.from(":010400000001FB\r\n"))).toHaveLength(0);
  });

  it("takes another delimiter after diagnostic 3", async () => {
    const line = (await offline(framed("ascii"))).open();
    expect(line.send(ascii("08 0003 2100"))).toEqual(ascii("08 0003 2100"));
    expect(line.send(Buffer.from(":010400000001FA\r!"))).toEqual(ascii("04 02 002a"));
  });
});

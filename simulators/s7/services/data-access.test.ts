import { describe, expect, it } from "vitest";
import {
  call,
  connected,
  dbBytes,
  item,
  packed,
  parseReply,
  read,
  s7Device,
  tpkt,
  write,
} from "../testing/frames.ts";

const INT16 = dbBytes(1, 12, 2);
const WRITE_INT = write([dbBytes(1, 900, 2)], "0004 0010 0102");

describe("a read", () => {
  it.each([
    ["a missing DB", dbBytes(9, 0, 1), "0a"],
    ["a byte past the end", dbBytes(2, 999, 2), "05"],
    ["no elements", dbBytes(2, 0, 0), "05"],
    ["two bits", item("01", 2, "83", 0, 0), "05"],
    ["a byte that starts inside a byte", item("02", 1, "83", 0, 3), "05"],
    ["a timer past the last", item("1d", 2, "1d", 0, 255), "05"],
    ["an unknown type", item("33", 1, "83", 0, 0), "06"],
    ["a timer as bytes", item("02", 2, "1d", 0, 0), "06"],
    ["an unknown syntax", "1204 b2ff 0000", "06"],
    ["an unknown area", item("02", 1, "86", 0, 0), "0a"],
  ])("of %s fails alone, with length 0", async (_name, bad, code) => {
    const { plc, ask } = await s7Device("s7");
    expect(ask(read(dbBytes(1, 12, 1), bad, INT16)).data).toBe(
      packed(`ff040008 cf 00 ${code}000000 ff040010 cfc7`),
    );
    const { items } = (await plc.journal()).entries.at(-1);
    expect(items.map(({ error }) => error?.code)).toEqual([
      undefined,
      Number(`0x${code}`),
      undefined,
    ]);
  });

  it("gives each DB range its own code", async () => {
    const { plc, ask } = await s7Device("s7");
    expect(ask(read("1211 b003 02 0001 000c 02 0009 0000 02 0002 0000", INT16)).data).toBe(
      packed("ff090007 ffcfc7 0a ff0102 00 ff040010 cfc7"),
    );
    const { items } = (await plc.journal()).entries.at(-1);
    expect(items.map(({ error }) => error?.name)).toEqual([
      undefined,
      "object-missing",
      undefined,
      undefined,
    ]);
  });

  it("finds timers and counters by number, and the inputs in the periphery", async () => {
    const { plc, ask } = await s7Device("s7");
    await plc.setTag("T5", "12.7s");
    await plc.setTag("Z3", 123);
    await plc.setTag("EW2", 0x1234);
    const items = [
      item("1d", 1, "1d", 0, 5),
      item("1c", 1, "1c", 0, 3),
      item("04", 1, "80", 0, 16),
    ];
    expect(ask(read(...items)).data).toBe(packed("ff090002 1127 ff090002 0123 ff040010 1234"));
  });
});

describe("a write", () => {
  it("sets one bit, pads between items, and refuses a wrong length alone", async () => {
    const { plc, ask } = await s7Device("s7");
    await plc.setTag("MB1", 0xf0);
    const items = [item("01", 1, "83", 0, 9), dbBytes(1, 900, 2), item("02", 1, "80", 0, 0)];
    expect(ask(write(items, "00030001 01 00 00040018 010203 00 00040008 2a")).data).toBe("ff07ff");
    const values = await Promise.all(["MB1", "write_int", "QB0"].map((tag) => plc.getTag(tag)));
    expect(values.map(({ value }) => value)).toEqual([0xf2, 0, 42]);
  });

  it("changes nothing when its last value is cut short", async () => {
    const { plc, ask } = await s7Device("s7");
    expect(ask(write([dbBytes(1, 900, 2), INT16], "00040010 0102 00040010 01")).error).toBe("8104");
    expect((await plc.getTag("write_int")).value).toBe(0);
  });

  it("gets 03 on a tag with read access", async () => {
    const { ask } = await s7Device({ extends: "s7", tags: { write_int: { access: "read" } } });
    expect(ask(WRITE_INT).data).toBe("03");
  });
});

describe("an injected error", () => {
  it.each([
    ["access-denied", { error: "0000", data: packed("ff040008 01 00 03000000") }],
    ["not-supported", { error: "8104", data: "" }],
  ])("%s goes where a code of its size fits", async (code, expected) => {
    const { plc, line } = await s7Device("s7");
    await plc.addFault({ kind: "error", code, match: { tag: "int16" } });
    line.send(read(dbBytes(2, 0, 1), INT16));
    await plc.clearFaults();
    expect(parseReply(line.send())).toMatchObject(expected);
  });

  it("refuses a service in its parameters, and a connect request with a disconnect", async () => {
    const { plc, line } = await s7Device("s7");
    await plc.addFault({ kind: "error", code: 0xd401, match: { op: "read-szl" } });
    await plc.addFault({ kind: "error", code: 0x81, match: { op: "connect" } });
    line.send(call("401", "0011 0000"));
    const late = connected(plc);
    await plc.clearFaults();
    expect(parseReply(line.send())).toMatchObject({ error: "d401", data: "0a000000" });
    expect(late.line.connection.isOpen).toBe(false);
    const [{ reply }] = (await plc.journal({ op: "connect", limit: 1 })).entries;
    expect(reply).toBe(tpkt("06 80 0001 0003 81").toString("hex"));
  });
});

describe("the live switches", () => {
  it("put-get-off leaves the handshake and the status, and refuses all access", async () => {
    const { plc } = await s7Device("s7/s7-1200");
    await plc.action("put-get-off");
    const { line, ask } = connected(plc);
    expect(ask(call("401", "0424 0000")).error).toBe("0000");
    for (const frame of [read(INT16), WRITE_INT]) {
      expect(line.send(frame)).toEqual(tpkt("02f080 3202 0000 0001 0000 0000 8104"));
    }
    expect((await plc.journal()).entries.at(-1).error.name).toBe("not-supported");
    await plc.action("put-get-on");
    expect(ask(read(dbBytes(1, 900, 2))).data).toBe("ff0400100000");
  });

  it.each([
    ["invalid-address", "05"],
    ["object-missing", "0a"],
  ])("an optimized DB gives %s", async (optimizedError, code) => {
    const dbs = { 2: { optimized: true } };
    const { plc, ask } = await s7Device({ extends: "s7", device: { dbs, optimizedError } });
    const both = read(dbBytes(2, 0, 2), INT16);
    expect(ask(both).data).toBe(`${code}000000ff040010cfc7`);
    await plc.action("optimized-off", { db: 2 });
    await plc.action("optimized-on", { db: 1 });
    expect([ask(both).data, ask(WRITE_INT).data]).toEqual([`ff0400100102${code}000000`, code]);
    await expect(plc.action("optimized-on", { db: 9 })).rejects.toThrow("no DB9");
  });

  it("a download shrinks one DB and removes another under a client", async () => {
    const { plc, ask } = await s7Device("s7");
    const ends = read(dbBytes(2, 998, 2), dbBytes(3, 0, 2), dbBytes(2, 0, 2));
    expect(ask(ends).data).toBe(packed("ff040010 eae8 ff040010 3e80 ff040010 0102"));
    const tags = { int16_big: { type: "int16[10]" }, float32_big: null };
    await plc.action("download", { profile: { extends: "s7", tags } });
    expect(ask(ends).data).toBe(packed("05000000 0a000000 ff040010 0102"));
  });
});

import { describe, expect, it } from "vitest";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";
import { RawClient } from "../../../test/support/raw-client.ts";
import { startForTest } from "../../../test/support/simulators.ts";
import { streamProperties } from "../../../test/support/stream-properties.ts";
import {
  ascii,
  call,
  connectRequest,
  dbBytes,
  EVERY_SERVICE,
  job,
  parseReply,
  read,
  SECRET,
  s7Device,
  setup,
  splitFrames,
  tpkt,
  write,
} from "../testing/frames.ts";

const READ_INT16 = read(dbBytes(1, 12, 2));

function inFragments(frame: Buffer, ...cuts: number[]): Buffer[] {
  const pdu = frame.subarray(7);
  return [0, ...cuts].map((start, index) =>
    tpkt(`02f0 ${index < cuts.length ? "00" : "80"} ${pdu.toString("hex", start, cuts[index])}`),
  );
}

describe("the stream", () => {
  streamProperties({
    profile: { extends: "s7", device: { jobs: 255 } },
    frames: EVERY_SERVICE.map(([, frame]) => frame),
    bystander: [connectRequest(), setup(), call("401", "0011 0000")],
  });

  it.each([
    ["HTTP", Buffer.from("GET / HTTP/1.1\r\n\r\n")],
    ["a length with no room for a unit", hex("0300 0004")],
    ["a length past any frame", hex("0300 ffff")],
    ["a second connect request", connectRequest()],
    ["S7CommPlus", tpkt("02f080 7201 0004 31000004 7201 0000")],
    ["lengths that disagree", tpkt("02f080 3201 0000 0001 0008 0000 0401")],
    ["an acknowledgement", tpkt("02f080 3202 0000 0001 0000 0000 0000")],
  ])("closes on %s, after answering what came before", async (_name, bytes) => {
    const { plc, line } = await s7Device("s7");
    expect(parseReply(line.send(Buffer.concat([READ_INT16, bytes]))).data).toBe("ff040010cfc7");
    expect(line.connection.isOpen).toBe(false);
    expect((await plc.journal()).entries.at(-1).name).toBe("malformed");
  });

  it("closes on data before a connect request, and on a disconnect request", async () => {
    const { plc, line } = await s7Device("s7");
    const early = plc.open();
    expect([early.send(setup()), line.send(tpkt("06 80 0003 0001 00"))]).toEqual([
      hex(""),
      hex(""),
    ]);
    expect([early.connection.isOpen, line.connection.isOpen]).toEqual([false, false]);
  });
});

describe("TSAPs", () => {
  it.each([
    ["s7", ["0100", "0201", "0302"], ["0103", "0121", "0401", "01"]],
    ["s7/s7-300", ["0102", "0302"], ["0100", "0101"]],
    ["s7/s7-400", ["0103"], ["0102"]],
    ["s7/s7-1500", ["0100", "0301", ascii("SIMATIC-ROOT-ES")], ["0102", ascii("SIMATIC")]],
    ["s7/s7-200", ["1001"], ["0101"]],
    ["s7/logo", ["0200", "0102"], ["0101"]],
    [{ extends: "s7", device: { rack: 1, tsaps: ["4D.57"] } }, ["0122", "4d57"], ["0102"]],
  ])("%j confirms only its own", async (profile, own, foreign) => {
    const plc = await offline(profile);
    const isConfirmed = (tsap) => plc.open().send(connectRequest(tsap))[5] === 0xd0;
    expect([...own, ...foreign].filter(isConfirmed)).toEqual(own);
  });

  it("resets a client that calls another slot, and journals which", async () => {
    const plc = await startForTest("s7");
    const client = await RawClient.open(plc.port);
    client.send(connectRequest("0105"));
    expect(await client.ended).toBe("reset");
    expect((await plc.journal()).entries[0].details.calledTsap).toBe("01.05");
  });

  it("refuses a TSAP that YAML has turned into a small number", async () => {
    await expect(offline({ simulator: "s7", device: { tsaps: [2] } })).rejects.toThrow("0x0200");
  });
});

describe("fragments", () => {
  it("are joined, with empty ones passed over, and are matched as the whole request", async () => {
    const { plc, line } = await s7Device("s7");
    await plc.addFault({ kind: "error", match: { tag: "int16" }, skip: 1 });
    const frames = Buffer.concat([tpkt("02f000"), ...inFragments(READ_INT16, 3, 15)]);
    expect(parseReply(line.send(frames)).data).toBe("ff040010cfc7");
    line.send(frames);
    expect((await plc.journal()).entries.at(-1).items).toMatchObject([
      { address: "DB1.DBB12..13", error: { name: "hardware-fault" } },
    ]);
  });

  it("close the connection once they pass any PDU", async () => {
    const { line } = await s7Device("s7");
    for (let sent = 0; sent < 9; sent++) line.send(tpkt(`02f000 ${"00".repeat(1000)}`));
    expect(line.connection.isOpen).toBe(false);
  });

  it("carry a reply that is longer than the TPDU", async () => {
    const { plc, line } = await s7Device("s7", [connectRequest("0101", "09"), setup()]);
    const frames = splitFrames(line.send(read(dbBytes(2, 0, 600))));
    expect(frames.map((frame) => [frame.length, frame[6]])).toEqual([
      [516, 0],
      [116, 0x80],
    ]);
    expect(frames[1].readUInt16BE(114)).toBe((258 + 514 * 299) & 0xffff);
    expect((await plc.journal()).entries.at(-1).name).toBe("read-var");
  });

  it("are not sent by a 1500, which drops the connection past 491 bytes at 512", async () => {
    const { line } = await s7Device("s7/s7-1500", [connectRequest("0101", "09"), setup()]);
    expect(line.send(read(dbBytes(2, 0, 491)))).toHaveLength(516);
    expect(line.send(read(dbBytes(2, 0, 492)))).toHaveLength(0);
    expect(line.connection.isOpen).toBe(false);
  });

  it("leave no part of a password in the journal, wherever they are cut", async () => {
    const { plc, line } = await s7Device({ extends: "s7", device: { password: "secret" } });
    const login = call("501", SECRET);
    for (const frames of [[login], ...[1, 12, 22, 25].map((cut) => inFragments(login, cut))]) {
      expect(parseReply(line.send(Buffer.concat(frames))).error).toBe("0000");
    }
    expect((await plc.journal({ op: "login" })).entries).toHaveLength(5);
    const kept =
      JSON.stringify(await plc.journal()) + Buffer.from(await plc.pcap()).toString("hex");
    for (const part of [SECRET.slice(0, 6), SECRET.slice(-8)]) expect(kept).not.toContain(part);
  });
});

describe("negotiation", () => {
  it("comes first, and needs a PDU that can hold a reply", async () => {
    const { ask } = await s7Device("s7", [connectRequest()]);
    expect([READ_INT16, setup(20), READ_INT16].map((frame) => ask(frame).error)).toEqual([
      "8104",
      "8500",
      "8104",
    ]);
    expect(ask(setup(2000, 100)).parameters).toBe("f0000010001003c0");
  });

  it("limits a read to the PDU less 18, and a write to the PDU less 28", async () => {
    const { line, ask } = await s7Device("s7", [connectRequest(), setup(240)]);
    const writeOf = (size) =>
      write([dbBytes(2, 0, size)], `0009 00${size.toString(16)} ${"00".repeat(size)}`);
    expect(line.send(read(dbBytes(2, 0, 222)))).toHaveLength(247);
    expect(line.send(read(dbBytes(2, 0, 223)))).toEqual(
      tpkt("02f080 3202 0000 0001 0000 0000 8500"),
    );
    expect(ask(read(dbBytes(2, 0, 111), dbBytes(2, 0, 107))).error).toBe("8500");
    expect([ask(writeOf(213)).error, ask(read(dbBytes(2, 0, 2))).data]).toEqual([
      "8500",
      "ff0400100102",
    ]);
    expect(ask(writeOf(212)).data).toBe("ff");
  });

  it.each([
    [{ jobLimit: "granted" }, "8304"],
    [{}, "0000"],
    [{ jobs: 2 }, "8304"],
  ])("with %j answers a job beyond those granted with %s", async (device, third) => {
    const profile = { extends: "s7", device };
    const { line, ask } = await s7Device(profile, [connectRequest(), setup(480, 2)]);
    const replies = splitFrames(line.send(Buffer.concat([READ_INT16, READ_INT16, READ_INT16])));
    expect(replies.map((reply) => parseReply(reply).error)).toEqual(["0000", "0000", third]);
    expect(ask(READ_INT16).error).toBe("0000");
  });

  it("counts a job whose reply is late, and not one whose reply is lost", async () => {
    const { plc, line, ask } = await s7Device({ extends: "s7", device: { jobLimit: "granted" } }, [
      connectRequest(),
      setup(480, 1),
    ]);
    await plc.addFault({ kind: "drop", count: 1 });
    await plc.addFault({ kind: "delay", ms: "1h", skip: 1, count: 1 });
    for (let sent = 0; sent < 3; sent++) line.send(READ_INT16);
    await plc.clearFaults();
    expect(splitFrames(line.send()).map((each) => parseReply(each).error)).toEqual([
      "0000",
      "8304",
    ]);
    expect(ask(READ_INT16).error).toBe("0000");
  });

  it.each([
    ["an unknown function", job("1a00")],
    ["a read with no count", job("04")],
    ["a read of no items", job("0400")],
    ["fewer items than the count", job(`0402 ${dbBytes(1, 0, 1)}`)],
    ["an unknown user-data function", call("101")],
  ])("answers %s with 8104, and serves on", async (_name, frame) => {
    const { ask } = await s7Device("s7");
    expect([ask(frame).error, ask(READ_INT16).error]).toEqual(["8104", "0000"]);
  });
});

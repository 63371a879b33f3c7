import { createSocket } from "node:dgram";
import { once } from "node:events";
import { describe, expect, it, onTestFinished } from "vitest";
import { freePort } from "../../../test/support/free-port.ts";
import { offline } from "../../../test/support/offline.ts";
import { RawClient } from "../../../test/support/raw-client.ts";
import { startForTest } from "../../../test/support/simulators.ts";
import { streamProperties } from "../../../test/support/stream-properties.ts";
import {
  connected,
  EVERY_CIP_SERVICE,
  EVERY_PCCC_COMMAND,
  forwardClose,
  forwardOpen,
  LIST_IDENTITY,
  le,
  multiple,
  packed,
  packet,
  REGISTER,
  read,
  request,
  rockwellDevice,
  routed,
  tag,
  text,
  triad,
  unconnected,
} from "../testing/frames.ts";

describe.each([
  ["cip", EVERY_CIP_SERVICE],
  [
    "cip/micro800",
    [
      REGISTER,
      unconnected(read("asNames", 10)),
      unconnected(request("4d", tag("sLastWrite"), "da00 0100 02 6869")),
    ],
  ],
  ["pccc", EVERY_PCCC_COMMAND],
])("the stream of %s", (profile, frames) => {
  streamProperties({ profile, frames, bystander: [LIST_IDENTITY] });
});

describe("encapsulation", () => {
  it("registers a session, and echoes the context", async () => {
    const line = (await offline("cip")).open();
    expect(line.send(REGISTER)).toEqual(packet(0x65, "0100 0000", 1));
    expect(line.send(packet(0x04))).toEqual(
      packet(0x04, `0100 0001 1400 0100 2001 ${text("Communications")} 0000`),
    );
    expect(line.send(packet(0x66))).toHaveLength(0);
    expect(line.connection.isOpen).toBe(false);
  });

  it.each([
    ["an unknown command", packet(0x99), 0x01],
    ["a second registration", REGISTER, 0x01],
    [
      "an item longer than the packet",
      packet(0x6f, "00000000 0000 0200 0000 0000 b200 0900 01"),
      0x03,
    ],
    ["a connection that is not open", connected(read("iTest")), 0x03],
    ["another's session", unconnected(read("iTest"), 2), 0x64],
    ["a short registration", packet(0x65, "0100"), 0x65],
    ["version 2", packet(0x65, "0200 0000"), 0x69],
  ])("refuses %s, and serves on", async (_what, frame, status) => {
    const { line, ask } = await rockwellDevice("cip");
    expect(line.send(frame).readUInt32LE(8)).toBe(status);
    expect(ask(read("iTest"))).toBe(packed("cc000000 c300 c7cf"));
  });

  it("closes on a length past the limit, and journals it", async () => {
    const { plc, line } = await rockwellDevice("cip");
    line.send(Buffer.from("GET / HTTP/1.1"));
    expect(line.connection.isOpen).toBe(false);
    expect((await plc.journal()).entries.at(-1).name).toBe("malformed");
  });

  it("answers ListIdentity over UDP, on the main port's number", async () => {
    const port = await freePort();
    await startForTest("cip", { port });
    const socket = createSocket("udp4");
    onTestFinished(() => void socket.close());
    await once(socket.bind(0, "127.0.0.1"), "listening");
    socket.send(LIST_IDENTITY, port, "127.0.0.1");
    const address = `0002 ${port.toString(16).padStart(4, "0")} 7f000001 0000000000000000`;
    const identity = `0100 0e00 a400 200b 6030 eeffc000 0b ${text("1756-L81E/B")} 03`;
    expect((await once(socket, "message"))[0]).toEqual(
      packet(0x63, `0100 0c00 2d00 0100 ${address} ${identity}`, 0),
    );
  });
});

describe("routes", () => {
  it.each([
    ["0103", "1203"],
    ["0200", "1103"],
    ["2001", "1503"],
  ])("refuses the route %s", async (route, status) => {
    const { ask } = await rockwellDevice("cip");
    expect(ask(routed(read("iTest"), route))).toBe(packed(`d2 00 01 01 ${status} 01 00`));
  });

  it("follows several hops", async () => {
    const { ask } = await rockwellDevice({
      extends: "cip",
      device: { path: "1,2, 2,10.0.0.15, 1,3" },
    });
    expect(ask(routed(read("iTest"), `0102 1209 ${text("10.0.0.15")} 00 0103`))).toMatch(
      /^cc000000/,
    );
    expect(ask(routed(read("iTest"), `0102 1209 ${text("10.0.0.16")} 00 0103`))).toMatch(
      /^d20001011203/,
    );
  });

  it("lets a bridge answer what is not routed", async () => {
    const { ask } = await rockwellDevice("cip/old-bridge");
    const name = request("0e", "2001 2401 3007");
    expect([ask(name), ask(read("iTest"))]).toEqual([
      packed(`8e000000 0b ${text("1756-ENBT/A")}`),
      "cc000500",
    ]);
    expect(ask(routed(name))).toContain(text("LOGIX5561"));
  });
});

describe("connections", () => {
  it("opens, refuses a duplicate, and closes once", async () => {
    const { ask } = await rockwellDevice("cip");
    const rpi = le(60_000_000, 4);
    expect(ask(forwardOpen())).toBe(
      packed(`d4000000 01000100 44332211 ${triad()} ${rpi} ${rpi} 0000`),
    );
    expect(ask(forwardOpen())).toBe(packed(`d4000102 0001 0000 ${triad()} 0000`));
    expect(ask(forwardClose())).toBe(packed(`ce000000 ${triad()} 0000`));
    expect(ask(forwardClose())).toBe(packed(`ce000101 0701 ${triad()} 0000`));
  });

  it.each([
    ["cip", { size: 4003 }, "db000102 0901 a20f"],
    ["cip", { route: "0105" }, "d4000101 1203"],
    ["cip/old-bridge", { size: 4002 }, "db000800"],
    ["cip/micro800", {}, "d4000101 1103"],
    ["pccc", { size: 4000 }, "db000800"],
  ])("%s refuses %o", async (profile, options, reply) => {
    const { ask } = await rockwellDevice(profile);
    expect(ask(forwardOpen(options))).toBe(packed(`${reply} ${triad()} 0000`));
  });

  it("has 16 on a Micro800, and frees them with their socket", async () => {
    const { plc, line, ask } = await rockwellDevice("cip/micro800");
    for (let serial = 0; serial < 16; serial++)
      expect(ask(forwardOpen({ serial, route: "" }))).toMatch(/^d4000000/);
    const other = plc.open();
    other.send(REGISTER);
    const open = () =>
      other.send(unconnected(forwardOpen({ serial: 99, route: "" }), 2)).toString("hex", 40);
    expect(open()).toMatch(/^d40001011301/);
    line.connection.close();
    expect(open()).toMatch(/^d4000000/);
  });

  it("keeps requests and replies within the size, which counts the sequence", async () => {
    const { ask, askConnected } = await rockwellDevice("cip");
    ask(forwardOpen({ size: 100 }));
    expect(askConnected(read("adiBig", 23))).toMatch(/^cc000000c400.{184}$/);
    expect(askConnected(read("adiBig", 24))).toMatch(/^cc000600c400.{184}$/);
    const write = (count) =>
      askConnected(request("4d", tag("adiBig"), `c400 ${le(count)} ${"00000000".repeat(count)}`));
    expect([write(21), write(22)]).toEqual(["cd000000", "cd001500"]);
  });

  it("closes the socket when its connection times out", async () => {
    const client = await RawClient.open((await startForTest("cip")).port);
    client.send(Buffer.concat([REGISTER, unconnected(forwardOpen({ rpiMs: 10 }))]));
    expect((await client.receive(98)).toString("hex", 68, 72)).toBe("d4000000");
    expect(await client.ended).toBe("fin");
  });
});

describe("Multiple Service", () => {
  it("refuses a faulted part alone", async () => {
    const { plc, line } = await rockwellDevice("cip");
    await plc.addFault({ kind: "error", code: "type-mismatch", match: { tag: "int32" } });
    line.send(unconnected(multiple(read("Missing"), read("diTest"), read("iTest"))));
    const [{ items }] = (await plc.journal({ op: "multiple-service" })).entries;
    expect(line.send().toString("hex", 40)).toBe(
      packed("8a001e00 0300 0800 0c00 1200 cc000400 cc00ff010721 cc000000c300c7cf"),
    );
    expect(items.map(({ address, error }) => [address, error?.name])).toEqual([
      ["Missing", "path-segment-error"],
      ["diTest", "type-mismatch"],
      ["iTest", undefined],
    ]);
  });

  it("starves the reads that do not fit", async () => {
    const { ask } = await rockwellDevice("cip");
    const reply = ask(multiple(read("adiBig", 500), read("Motor1_Position")));
    expect(reply).toMatch(/^8a001e00.{12}cc000600c400.*cc000600$/);
    expect(reply.length / 2).toBeLessThanOrEqual(504);
  });

  it("is refused when nested, with an unsound table, and on a Micro800", async () => {
    const { ask } = await rockwellDevice("cip");
    expect(ask(multiple(multiple(read("iTest"))))).toBe(packed("8a001e00 0100 0400 8a000800"));
    expect(ask(request("0a", "2002 2401", "0200 0600 0400 0000"))).toBe("8a001300");
    expect((await rockwellDevice("cip/micro800")).ask(multiple(read("iTest")))).toBe("8a000800");
  });
});

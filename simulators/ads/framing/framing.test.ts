import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hex } from "../../../test/support/hex.ts";
import { offline } from "../../../test/support/offline.ts";
import { FUZZ, streamProperties } from "../../../test/support/stream-properties.ts";
import { adsDevice } from "../testing/client.ts";
import { ams, datagram, EVERY_REQUEST, packed } from "../testing/requests.ts";

const OPEN_ANY_PORT = "0010 02000000 0000";
const READ_STATE = ams(4, packed());
const withDevice = (device) => offline({ extends: "ads", device });

describe("AMS/TCP", () => {
  streamProperties({
    profile: "ads",
    frames: [hex(OPEN_ANY_PORT), hex("0210 04000000 00000000"), ...EVERY_REQUEST],
    bystander: [ams(1, packed(), { port: 10_000 })],
  });

  it("swaps the addresses, and echoes the command and the invoke id", async () => {
    const { line } = await adsDevice();
    expect(line.send(READ_STATE)).toEqual(
      hex(
        "0000 28000000 0a0000050101 3075 7f0000010101 5303 0400 0500 08000000 00000000 07000000 00000000 0500 0000",
      ),
    );
  });

  it.each([
    ["port", { port: 852 }, 6],
    ["NetId", { netId: "0a0000090101" }, 7],
  ])("puts an unknown %s in the header, with no data", async (_name, addressing, code) => {
    const reply = (await adsDevice()).line.send(ams(4, packed(), addressing));
    expect([reply.length, reply.readUInt32LE(30)]).toEqual([38, code]);
  });

  it("answers to its own NetId and to the loopback one", async () => {
    const { ask } = await adsDevice({ device: { netId: "10.0.0.9.1.1" } });
    expect(ask(4, packed(), 0, { netId: "0a0000090101" })).toBe("05000000");
    expect(ask(4, packed())).toBe("05000000");
  });

  it("answers neither a reply nor a notification", async () => {
    const { line } = await adsDevice();
    expect(line.send(Buffer.from(READ_STATE).fill(5, 24, 25))).toHaveLength(0);
    expect(line.send(ams(8, packed(4, 0)))).toHaveLength(0);
    expect(line.connection.isOpen).toBe(true);
  });

  it.each([
    ["an unknown kind", hex("0700 02000000 0000")],
    ["a length with no room for a header", hex("0000 04000000 00000000")],
    ["a length past any frame", hex("0000 ffffffff")],
    ["lengths that disagree", Buffer.from(READ_STATE).fill(9, 26, 27)],
    ["HTTP", Buffer.from("GET / HTTP/1.1\r\n\r\n")],
  ])("closes on %s, after answering what came before", async (_name, bytes) => {
    const { plc, line } = await adsDevice();
    expect(line.send(Buffer.concat([READ_STATE, bytes]))).toHaveLength(46);
    expect(line.connection.isOpen).toBe(false);
    expect((await plc.journal()).entries.at(-1).name).toBe("malformed");
  });
});

describe("the router", () => {
  it("hands out ports, refuses one that is taken, and frees one on close", async () => {
    const plc = await withDevice({ netId: "10.0.0.9.1.1" });
    const [first, second, third, fourth] = [plc.open(), plc.open(), plc.open(), plc.open()];
    expect(first.send(OPEN_ANY_PORT)).toEqual(hex("0010 08000000 0a0000090101 2080"));
    expect(second.send(OPEN_ANY_PORT)).toEqual(hex("0010 08000000 0a0000090101 2180"));
    expect(second.send("0210 04000000 00000000")).toEqual(hex("0210 06000000 0a0000090101"));
    expect(third.send("0010 02000000 2080")).toHaveLength(0);
    first.send("0100 02000000 2080");
    expect([first, third].map(({ connection }) => connection.isOpen)).toEqual([false, false]);
    expect(fourth.send("0010 02000000 2080")).toEqual(hex("0010 08000000 0a0000090101 2080"));
  });

  it("with requireRoute, serves only local clients and those with a route", async () => {
    const plc = await withDevice({ requireRoute: true });
    const isServed = (first?: string): boolean => {
      const line = plc.open();
      line.send(first);
      return line.send(READ_STATE).length > 0 && line.connection.isOpen;
    };
    expect([isServed(), isServed(OPEN_ANY_PORT)]).toEqual([false, true]);
    plc.open(1).send(datagram(6, [[5, "10.0.0.5\0"]]));
    expect(isServed()).toBe(false);
    plc.open(1).send(datagram(6, [[5, "my-laptop\0"]]));
    expect(isServed()).toBe(true);
    plc.open(1).send(datagram(7));
    expect(isServed()).toBe(false);
  });

  it("takes routes from the profile", async () => {
    const routes = [{ netId: "10.0.0.5.1.1", host: "127.0.0.1" }];
    expect((await withDevice({ requireRoute: true, routes })).open().send(READ_STATE)).toHaveLength(
      46,
    );
  });

  it.each([true, false])("with oneConnectionPerHost: %s", async (oneConnectionPerHost) => {
    const plc = await withDevice({ oneConnectionPerHost });
    const lines = [plc.open(), plc.open(), plc.open()];
    for (const line of lines) expect(line.send(READ_STATE)).toHaveLength(46);
    expect(lines.map(({ connection }) => connection.isOpen)).toEqual([
      !oneConnectionPerHost,
      !oneConnectionPerHost,
      true,
    ]);
  });
});

describe("UDP", () => {
  const addRoute = (password: string) =>
    datagram(6, [
      [12, "dev\0"],
      [7, hex("0a0000050101")],
      [13, "Administrator\0"],
      [2, `${password}\0`],
      [5, "127.0.0.1\0"],
    ]);

  it("identifies itself", async () => {
    const reply = (await offline("ads")).open(1).send(datagram(1));
    expect(reply.subarray(0, 40)).toEqual(
      hex(
        "03661471 09000000 01000080 7f0000010101 1027 03000000 0500 0800 73696d7261636b00 0400 1401",
      ),
    );
    expect(reply.subarray(40 + 276)).toEqual(hex("0300 0400 0301b80f"));
  });

  it("checks credentials, and keeps the password out of the journal", async () => {
    const plc = await withDevice({ credentials: { user: "Administrator", password: "hunter2" } });
    const head = "03661471 09000000 06000080 7f0000010101 1027 01000000 0100 0400";
    expect(plc.open(1).send(addRoute("hunter2"))).toEqual(hex(`${head} 00000000`));
    expect(plc.open(1).send(addRoute("hunter3"))).toEqual(hex(`${head} 04070000`));
    expect((await plc.journal({ op: "login" })).entries).toMatchObject([
      { details: { user: "Administrator", netId: "10.0.0.5.1.1" }, error: undefined },
      { error: { name: "invalid-access" } },
    ]);
    expect(Buffer.from(await plc.pcap()).includes("hunter")).toBe(false);
  });

  it("survives any damaged datagram", async () => {
    const plc = await offline("ads");
    const line = plc.open(1);
    const good = addRoute("1");
    fc.assert(
      fc.property(fc.nat(good.length - 1), fc.nat(255), fc.nat(good.length), (at, byte, cut) => {
        line.send(Buffer.from(good).fill(byte, at, at + 1));
        line.send(good.subarray(0, cut || 1));
        expect(line.send(good)).toHaveLength(32);
      }),
      FUZZ,
    );
    expect((await plc.journal()).entries.length).toBeGreaterThan(FUZZ.numRuns);
  });
});

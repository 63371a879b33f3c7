// Replays exchanges with real CPUs. Each case says what state the CPU was in.

import { expect, it } from "vitest";
import { hex } from "../../test/support/hex.ts";
import type { Offline } from "../../test/support/offline.ts";
import { describeWithVectors } from "../../test/support/vectors.ts";
import { call, connectRequest, s7Device, setup } from "./testing/frames.ts";

type Range = [start: number, length: number];

interface Replay {
  /** Added to the profile of the capture's family. */
  device?: object;
  /** Vectors, or other frames, that come first on the connection. */
  after?: (string | Buffer)[];
  prepare?(plc: Offline): Promise<unknown>;
  /** Sets off a frame that no request asks for. */
  cause?(plc: Offline): Promise<unknown>;
  /** Bytes of the reply that depend on the CPU's history. */
  state?: Range[];
}

const OWN_REFERENCE: Range = [8, 2];
/** Outside cyclic jobs, a client only echoes these two. */
const [SEQUENCE, UNIT_REFERENCE]: Range[] = [
  [24, 1],
  [25, 1],
];
const PAYLOAD = 33;
const RECORDS = PAYLOAD + 8;

const LEFT_OUT: Record<string, string> = {
  "szl-0000-part1": "it lists 112 ids, and simrack lists only those that it answers",
  "szl-0000-part2": "the rest of that list",
  "upload-start": "blocks cannot be uploaded: every upload gets the reply of upload-refused",
};

const at = (address: string, type: string, value: unknown) => ({ address, type, value });

/** The values that each capture's program had. */
const CAPTURES: Record<string, { profile: string; tsap: string; tags?: object[] }> = {
  s1200: {
    profile: "s7-1200",
    tsap: "0101",
    tags: [
      at("DB4.DBX0.0", "bool", true),
      at("DB4.DBB1", "byte", 42),
      at("DB4.DBW2", "word", 42424),
      at("DB4.DBD4", "dword", 4242442424),
      at("DB4.DBB16", "sint", -42),
      at("DB4.DBB17", "usint", 42),
      at("DB4.DBW18", "int", -2424),
      at("DB4.DBW20", "uint", 42424),
      at("DB4.DBD22", "dint", -242442424),
      at("DB4.DBD26", "udint", 4242442424),
      at("DB4.DBD46", "real", "3.141593"),
      at("DB4.DBD58", "time", "1.234s"),
      at("DB4.DBW70", "date", "1998-03-28"),
      at("DB4.DBD72", "tod", "15:36:30.123"),
      at("DB4.DBD76", "tod", "16:17:18.123"),
      at("DB4.DBB136", "char", "H"),
      at("DB4.DBW138", "wchar", "w"),
      at("DB4.STRING140", "string", "hurz"),
      at("DB4.WSTRING396", "wstring", "wolf"),
    ],
  },
  "s1200-hmi": { profile: "s7-1200", tsap: "0101" },
  s400: {
    profile: "s7-400",
    tsap: "0103",
    tags: [
      at("DB74.DBW108", "word", 0x040a),
      at("DB76.DBD404", "dword", 0x0544053e),
      at("DB81.DBW60", "word", 0x040a),
      at("DB81.DBB370", "byte[5]", [0x43, 0xf6, 0x90, 0x35, 0x60]),
      at("DB131.DBD328", "dword", 0x80000000),
      at("DB132.DBB0", "byte[22]", new Array(22).fill(0)),
    ],
  },
};
const A_300 = { profile: "s7-300", tsap: "0102" };

const setBytes = (address: string, start: number, digits: string) => async (plc: Offline) => {
  for (const [index, byte] of hex(digits).entries())
    await plc.setTag(address + (start + index), byte);
};
const numbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const span = (first: number, last: number): number[] => numbers(last + 1).slice(first);
const setDate = (dt: string): Buffer => call("702", `0019 ${dt}`);

const IDENTITY = { identity: { serialNumber: "S C-B1U393142011", memoryCard: "MMC 4A1AC019" } };
const SFCS = {
  blocks: {
    SFC: [
      ...[...span(0, 6), ...span(11, 15), ...span(17, 24), ...span(28, 34), ...span(36, 44)],
      ...[46, 47, ...span(49, 52), 102, ...span(55, 59), 64, ...span(70, 74), ...span(81, 84)],
      ...[99, 101, 103, ...span(105, 109), 112, 113, 114, 126, 127],
    ],
  },
};

const REPLAYS: Record<string, Replay> = {
  "connect-text-tsap": { state: [OWN_REFERENCE] },
  "read-markers": { prepare: setBytes("MB", 0, "a010000100000103000000033f8ccccd") },
  // The CPU's program had changed the first four bytes since the write.
  "read-5-areas": {
    after: ["write-5-areas"],
    state: [[25, 4]],
    prepare: (plc) => plc.setTag("C0", 11),
  },
  "szl-001c-part1": { device: IDENTITY, state: [UNIT_REFERENCE] },
  "szl-001c-part2": { device: IDENTITY, after: ["szl-001c-part1"], state: [UNIT_REFERENCE] },
  "szl-0424-run": { after: [setDate("1602081451375692")] },
  // The versions and checksums of the loaded configuration and program.
  "szl-0132-0004": { state: [[RECORDS + 14, 12]] },
  "szl-0111-0001": { device: { identity: { orderNumber: "6ES7 151-8AB01-0AB0" } } },
  // This CPU had its group fault and bus fault lamps on.
  "szl-0074-leds": {
    state: [
      [RECORDS + 2, 1],
      [RECORDS + 18, 2],
    ],
  },
  // All that is compared is the header, and that ten entries are kept.
  "szl-00a0-diagnostics": {
    async prepare(plc) {
      for (const turn of numbers(12)) await plc.action(turn % 2 ? "run" : "stop");
    },
    state: [[RECORDS, 200]],
  },
  "clock-read": { after: [setDate("1602081451379162")] },
  "block-counts": {
    device: {
      dbs: { 1: {}, 2: {} },
      blocks: { FB: [1], SDB: numbers(8), SFC: numbers(77), SFB: numbers(15) },
    },
  },
  "block-list-db": { device: { dbs: { 1: {} } } },
  "block-list-part1": { device: SFCS, state: [UNIT_REFERENCE] },
  "block-list-part2": { device: SFCS, after: ["block-list-part1"], state: [UNIT_REFERENCE] },
  // Its know-how protection and timestamps, and its checksum.
  "block-info-db1": {
    device: { dbs: { 1: { size: 10, author: "SIMATIC", family: "IEC_TC", name: "CTU" } } },
    state: [
      [PAYLOAD + 18, 16],
      [PAYLOAD + 68, 2],
    ],
  },
  "plc-cold-start": { after: ["plc-stop"] },
  "mode-push-stop": { after: ["messages-subscribe"], cause: (plc) => plc.action("stop") },
  "cyclic-unsubscribe": { after: ["cyclic-change-subscribe"] },
  "cyclic-modify": { after: ["cyclic-change-subscribe"] },
  "cyclic-push": {
    after: [
      "cyclic-change-subscribe",
      call("207", "0001 0101 1211 b003 05 0051 0172 04 0083 0148 16 0084 0000", "01"),
    ],
    async cause(plc) {
      await setBytes("DB132.DBB", 0, "fffff782000000008000800000204083000420000700")(plc);
      await plc.setClock({ advance: 1000 });
    },
  },
};

describeWithVectors("s7.json", ({ vectors }: { vectors: Record<string, string>[] }) => {
  const requestOf = (id: string): Buffer => hex(vectors.find((each) => each.id === id).request);

  for (const { id, capture, request, response } of vectors) {
    if (LEFT_OUT[id]) {
      it.skip(`${id}: ${LEFT_OUT[id]}`);
      continue;
    }
    it(id, async () => {
      const { profile, tsap, tags = [] } = CAPTURES[capture] ?? A_300;
      const { device = {}, after = [], prepare, cause, state = [] } = REPLAYS[id] ?? {};
      const steps = id.startsWith("connect") ? 0 : id.startsWith("setup") ? 1 : 2;
      const own = Object.fromEntries(tags.map((tag, index) => [`tag${index}`, tag]));
      const { plc, line } = await s7Device(
        { extends: `s7/${profile}`, device, tags: { "*": null, ...own } },
        [connectRequest(tsap), setup()].slice(0, steps),
      );
      await prepare?.(plc);
      for (const frame of after) line.send(typeof frame === "string" ? requestOf(frame) : frame);
      await cause?.(plc);
      const [actual, expected] = [line.send(request ?? undefined), hex(response)];
      const hasSequence = expected[8] === 7 && request && !id.startsWith("cyclic");
      for (const [start, length] of hasSequence ? [SEQUENCE, ...state] : state) {
        actual.copy(expected, start, start, start + length);
      }
      expect(actual.toString("hex")).toBe(expected.toString("hex"));
    });
  }
});

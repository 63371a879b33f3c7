import { expect, it } from "vitest";
import { hex } from "../../test/support/hex.ts";
import { offline } from "../../test/support/offline.ts";
import { describeWithVectors } from "../../test/support/vectors.ts";
import { OPEN, OPEN_TRANSFER } from "./testing/frames.ts";

const tagsOf = (type, values) =>
  Object.entries(values).map(([address, value]) => [address, { address, type, value }]);
const alarm = (address, text) => [address, { address, type: "bool", text, value: true }];

/** The values that the recording's server held. */
const RECORDED = {
  simulator: "focas",
  device: { id: [0x01234567, 0x89abcdef, 0x00112233, 0x44556677] },
  tags: Object.fromEntries([
    ...tagsOf("int32", {
      "status.aut": 1,
      "status.run": 3,
      "status.motion": 1,
      "status.tmmode": 1,
      feed: 1500,
      "S1.speed": 2500,
      "S1.load": 37,
      "X.load": -12,
      "Y.load": 33,
      "Z.load": 10,
      "program.running": 2001,
      "program.main": 1000,
      "program.sequence": 120,
      "timer.power_on": 328 * 60_000 + 15_000,
      "message0.number": 2001,
      "param.6711": 23101,
      "param.6710": 0,
      "param.6712": 0,
      "param.1319": 0,
      "param.1321": 0,
      D300: 0x12345678,
    }),
    ...tagsOf("float64", {
      "X.absolute": 100,
      "Y.absolute": -25.5,
      "Z.absolute": 1.234,
      "X.machine": -200,
      "Y.machine": -125.5,
      "Z.machine": -98.766,
      "X.relative": 5,
      "Y.relative": 6,
      "Z.relative": -7,
      "X.distance": 0.25,
      "Z.distance": -0.001,
      "#100": 12.345,
      D408: -2.25,
    }),
    ...tagsOf("float64[3]", { "#500": [1, -7.5, 0], "param.1320": [0, 0, -300] }),
    ...tagsOf("int16[3]", { "param.1825": [0, 3001, 0] }),
    ...tagsOf("bits", { "param.3401": 0x41, G0: 0x81, G1: 2 }),
    ...tagsOf("int16", { R200: -1234 }),
    ...tagsOf("float32", { D400: 1.5 }),
    ...tagsOf("string", { "message0.text": "CHECK COOLANT" }),
    ["counted", { address: "R5000", type: "int32[500]", fill: "i" }],
    alarm("PS0010", "IMPROPER G-CODE"),
    alarm("OT0500.X", "+ OVERTRAVEL (SOFT 1)"),
  ]),
};

/** The recording's server gave -123.45 back as it was written. A control gives nine digits. */
const AS_WRITTEN = /ffffcfc7000a0002$/;
const IN_NINE_DIGITS = "f8a44d70000a0006";

const FAULTS = {
  busy: { kind: "error", code: "EW_BUSY" },
  "option missing": { kind: "error", code: "EW_NOOPT" },
  "data error with detail words": { kind: "detailed-error", code: 5, errNo: 2, errDtno: 7 },
  "PMC error with detail words": { kind: "detailed-error", code: "EW_RANGE", errNo: 8, errDtno: 9 },
  "whole frame rejected (0x2103)": { kind: "reject", errNo: 1 },
};

async function replay(sockets, { function: name, exchanges }) {
  for (const { socket, request, reply } of exchanges) {
    const line = sockets[socket - 1];
    const now = line.send(request);
    await new Promise(setImmediate);
    const sent = Buffer.concat([now, line.send()]).toString("hex");
    expect(sent, name).toBe(reply.replace(AS_WRITTEN, IN_NINE_DIGITS));
  }
}

describeWithVectors("focas.json", ({ calls, errors, other_opens: otherOpens }) => {
  it("answers the whole run with the recorded bytes", async () => {
    const cnc = await offline(RECORDED);
    cnc.instance.clock.epoch = Date.parse("2024-05-14T12:15:05Z");
    const sockets = [cnc.open(), cnc.open()];
    for (const call of calls) await replay(sockets, call);
    expect((await cnc.journal()).entries).toHaveLength(calls.flatMap((c) => c.exchanges).length);
  });

  it.each(errors.filter(({ exchanges }) => exchanges.length))("answers: $case", async (call) => {
    const cnc = await offline(RECORDED);
    const sockets = [cnc.open(), cnc.open()];
    sockets[1].send(OPEN);
    if (FAULTS[call.case]) await cnc.addFault(FAULTS[call.case]);
    await replay(sockets, call);
  });

  it("opens with two paths", async () => {
    const cnc = await offline({
      simulator: "focas",
      device: { paths: [{}, { type: "lathe" }] },
      tags: { feed: { address: "2:feed", type: "int32", value: 1500 } },
    });
    const sockets = [cnc.open(), cnc.open()];
    const twoPaths = otherOpens.filter((call) => call.case.startsWith("two paths"));
    for (const call of twoPaths) await replay(sockets, call);
  });

  it("turns a sixth client away as a 31i did", async () => {
    const cnc = await offline("focas/31i-two-path");
    for (let client = 0; client < 5; client++) {
      for (const request of [OPEN_TRANSFER, OPEN]) expect(cnc.open().send(request)[7]).toBe(2);
    }
    const [{ request, reply }] = otherOpens.at(-1).exchanges;
    expect(cnc.open().send(request)).toEqual(hex(reply));
  });
});

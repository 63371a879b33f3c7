// S7netplus needs .NET, so it is not run. These are the requests that version 0.20 builds, and the
// places in the replies that it looks at, counted from the start of the PDU.

import { expect, it } from "vitest";
import {
  call,
  connectRequest,
  dbBytes,
  item,
  read,
  s7Device,
  setup,
  write,
} from "./testing/frames.ts";

async function connect(profile: string, tsap: string) {
  const { plc, line } = await s7Device(`s7/${profile}`, [connectRequest(tsap)]);
  const ask = (frame: Buffer): Buffer => line.send(frame).subarray(7);
  return { plc, ask, pduBytes: ask(setup(960, 3)).readUInt16BE(18) };
}

it.each([
  ["s7-200", "1001", 240],
  ["logo", "0102", 240],
  ["s7-300", "0302", 240],
  ["s7-400", "0303", 480],
  ["s7-1200", "0300", 240],
  ["s7-1500", "0301", 960],
])("%s takes its TSAP, and its largest read and write", async (profile, tsap, granted) => {
  const { ask, pduBytes } = await connect(profile, tsap);
  expect(pduBytes).toBe(granted);
  const size = pduBytes - 35;
  const value = `0004 ${(size * 8).toString(16).padStart(4, "0")} ${"5a".repeat(size)}`;
  expect(ask(write([dbBytes(1, 0, size)], value))[14]).toBe(0xff);
  const reply = ask(read(dbBytes(1, 0, pduBytes - 18)));
  expect([reply[14], reply[18 + size - 1], reply.length]).toEqual([0xff, 0x5a, pduBytes]);
});

it("gives the status, the clock, and a timer for which twice as many are asked", async () => {
  const { plc, ask } = await connect("s7-300", "0302");
  await plc.setTag("T1", "1s");
  expect(ask(call("401", "0424 0000"))[37] & 0x0f).toBe(8);
  expect(ask(call("702", "0019 2402291234567895")).toString("hex", 20, 23)).toBe("00000a");
  expect(ask(call("701")).toString("hex", 20)).toBe("0000ff09000a00192402291234567895");
  expect(ask(read(item("1d", 2, "1d", 0, 1))).toString("hex", 18, 20)).toBe("0100");
});

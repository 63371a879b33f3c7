import { expect, it, vi } from "vitest";
import { adsDevice, digits } from "../testing/client.ts";
import { addRequest, ams, packed } from "../testing/requests.ts";

const MS = 10_000;
const counter = (value: number): string => packed(value).toString("hex");
const timesIn = (frames) => frames.map((samples) => samples.map(({ at }) => at));

it("sends a constant once, in the next task cycle and never with the reply", async () => {
  const { line, subscribe, advance } = await adsDevice();
  await advance(9);
  subscribe("GVL.iTest");
  expect(await advance(10)).toEqual([]);
  expect(await advance(1)).toEqual([[{ handle: 1, at: 20, data: "c7cf" }]]);
  expect([await advance(60_000), line.connection.isOpen]).toEqual([[], true]);
});

it("addresses the frame from the PLC to the subscriber, with flags 4 and invoke id 0", async () => {
  const { plc, line, subscribe } = await adsDevice();
  subscribe("GVL.bTest");
  await plc.setClock({ advance: 10 });
  expect(line.send().toString("hex", 0, 46)).toBe(
    digits(`0000 3d000000 0a0000050101 3075 7f0000010101 5303 0800 0400 1d000000 00000000 00000000
        19000000 01000000`),
  );
});

it("skips no value of a counter, and stamps each with its cycle", async () => {
  const { subscribe, advance } = await adsDevice();
  subscribe("MAIN.nRamp");
  expect((await advance(10_000)).flat()).toEqual(
    Array.from({ length: 1000 }, (_, i) => ({ handle: 1, at: 10 * (i + 1), data: counter(i + 1) })),
  );
});

it("compares only in task cycles, so a change that is undone between two is missed", async () => {
  const { plc, subscribe, advance } = await adsDevice();
  subscribe("GVL.diWriteTarget");
  subscribe("GVL.bInput");
  await advance(10);
  for (const value of [1, 0]) await plc.setTag("write_int", value);
  await plc.setTag("%IX0.0", true);
  expect(await advance(15)).toEqual([]);
  await plc.setTag("write_int", 2);
  await plc.setTag("input", false);
  expect(await advance(100)).toEqual([
    [
      { handle: 1, at: 30, data: counter(2) },
      { handle: 2, at: 30, data: "00" },
    ],
  ]);
});

it.each([
  ["in 100 ns", { mode: 3, cycle: 50 * MS }, [10, 60, 110]],
  ["in ms", { mode: 3, cycle: 50 }, [10, 60, 110]],
  ["rounded up to the task's", { mode: 3, cycle: 41 * MS }, [10, 60, 110]],
  ["that is a task's id", { mode: 5, cycle: 50 }, [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110]],
])("repeats a constant on a cycle %s", async (_name, timing, times) => {
  const { subscribe, advance } = await adsDevice();
  subscribe("GVL.iTest", timing);
  expect(timesIn(await advance(110)).flat()).toEqual(times);
});

it("keeps exact stamps on a task faster than 1 ms", async () => {
  const { subscribe, advance } = await adsDevice({ extends: "ads", device: { taskCycle: 0.1 } });
  subscribe("GVL.iTest", { mode: 3 });
  expect(timesIn(await advance(2.45)).flat()).toEqual([2, 2.1, 2.2, 2.3, 2.4]);
});

it("holds samples back for the max delay, the first one too", async () => {
  const { subscribe, advance } = await adsDevice();
  subscribe("MAIN.nRamp", { maxDelay: 25 * MS });
  expect(await advance(34)).toEqual([]);
  expect(timesIn(await advance(1))).toEqual([[10, 20, 30]]);
  expect(timesIn(await advance(30))).toEqual([[40, 50, 60]]);
});

it("sends a full buffer before its delay is over", async () => {
  const { subscribe, advance } = await adsDevice();
  subscribe("GVL.adiBig", { mode: 3, maxDelay: 60_000 * MS });
  expect((await advance(600)).map(({ length }) => length)).toEqual([30, 30]);
});

it("has no timer for constants, nor after a delete or a close", async () => {
  const { plc, line, ask, subscribe, advance } = await adsDevice();
  subscribe("GVL.iTest");
  const handle = subscribe("MAIN.nRamp");
  await advance(10);
  expect(ask(7, packed(handle))).toBe("");
  const at = vi.spyOn(plc.instance.clock, "at");
  expect([await advance(1000), at.mock.calls]).toEqual([[], []]);
  subscribe("MAIN.nRamp");
  line.connection.close();
  at.mockClear();
  await plc.setTag("int16", 1);
  expect([await advance(1000), at.mock.calls]).toEqual([[], []]);
});

it("lets a fault match the notifications of one tag, and journals their values", async () => {
  const { plc, subscribe, advance } = await adsDevice();
  subscribe("MAIN.nRamp");
  subscribe("GVL.iTest", { mode: 3, cycle: 20 });
  await plc.addFault({ kind: "drop", match: { op: "notification", tag: "ramp_int" }, every: 2 });
  const samples = (await advance(40)).flat();
  const timesOf = (wanted) => samples.filter(({ handle }) => handle === wanted).map(({ at }) => at);
  expect([timesOf(1), timesOf(2)]).toEqual([
    [10, 30],
    [10, 30],
  ]);
  const { entries } = await plc.journal({ op: "notification", tag: "ramp_int" });
  expect(entries.map(({ items, reply }) => [items[0].values.ramp_int, Boolean(reply)])).toEqual([
    [1, true],
    [2, false],
    [3, true],
    [4, false],
  ]);
});

it("refuses past its limits, and serves other connections", async () => {
  const device = { limits: { notifications: 1 }, areas: { M: 2 ** 23 } };
  const { plc, ask, line } = await adsDevice({ device });
  expect(ask(6, addRequest(0x4020, 0, 2 ** 23))).toBe(0x717);
  expect([ask(6, addRequest(0x4020, 0, 4)), ask(6, addRequest(0x4020, 0, 4))]).toEqual([
    counter(1),
    0x716,
  ]);
  expect(
    plc
      .open()
      .send(ams(6, addRequest(0x4020, 0, 4)))
      .subarray(38),
  ).toEqual(packed(0, 2));
  expect(line.connection.isOpen).toBe(true);
});

it("shares a frame among cycles, and refuses a 1025th max delay", async () => {
  const { ask, subscribe, advance } = await adsDevice();
  for (const cycle of [10, 20]) subscribe("GVL.iTest", { mode: 3, cycle, maxDelay: 25 });
  expect(timesIn(await advance(35))).toEqual([[10, 10, 20, 30, 30]]);
  for (let maxDelay = 101; maxDelay < 1124; maxDelay++) subscribe([0x4020, 0, 4], { maxDelay });
  expect(ask(6, addRequest(0x4020, 0, 4, { maxDelay: 1 }))).toBe(0x716);
});

// What each function of a FOCAS library must give for the standard device, 7.3 s after its start.
// FANUC's library and the shim are held to the same table.

import { expect, it } from "vitest";
import type { ProfileInput, RunningSimulator } from "../../../rack/index.ts";
import { freePort } from "../../support/free-port.ts";
import { startForTest } from "../../support/simulators.ts";
import { type Library, load, struct } from "./library.ts";

/** Stands for the buffer that the function fills. */
const OUT = Symbol("out");
const OUT_BYTES = 4096;
const text = (value: string): Buffer => Buffer.from(value);
const count = (value: number): Buffer => struct(`h:${value}`);
const longs = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const shorts = (...values: number[]): Buffer => Buffer.from(Int16Array.from(values).buffer);
const ALL_AXES = (x: number, z: number): Buffer => struct(longs(x, 0, z), 29 * 4);

/** A function, its arguments after the handle, and the bytes expected at offsets of OUT. */
type Read = [string, (number | Buffer | typeof OUT)[], Record<number, Buffer>];

const ALARMS = (size: number): Read[2] => ({
  0: struct("i:500", "h:4", "h:1"),
  10: struct("h:21", text("+ OVERTRAVEL (SOFT 1)")),
  [size]: struct("i:10", "h:3", "h:0"),
  [size + 10]: struct("h:15", text("IMPROPER G-CODE")),
});
const MESSAGE = { 0: struct(shorts(2001, 0, 13), text("CHECK COOLANT\0")) };
const position = (value: number): Buffer => struct(`i:${value}`, shorts(3, 0, 1), text("X\0"));

const READS: Read[] = [
  ["cnc_sysinfo", [OUT], { 0: struct(shorts(514, 32), text("31 MG11Z13.003")) }],
  ["cnc_sysinfo_ex", [OUT], { 0: shorts(32, 8, 10, 3, 3, 3, 1, 1, 1) }],
  ["cnc_statinfo", [OUT], { 0: shorts(0, 0, 1, 3, 1, 0, 0, 1, 0) }],
  ["cnc_statinfo2", [OUT], { 0: shorts(0, 0, 1, 3, 1, 0, 0, 1, 0, 0, 0, 0, 0) }],
  ["cnc_actf", [OUT], { 4: longs(1500) }],
  ["cnc_acts", [OUT], { 4: longs(2500) }],
  ["cnc_acts2", [-1, OUT], { 4: longs(2500) }],
  ["cnc_acts2", [1, OUT], { 4: longs(2500) }],
  ["cnc_absolute", [1, 8, OUT], { 2: struct("h:1", "i:7300") }],
  ["cnc_absolute", [-1, 132, OUT], { 2: struct("h:-1", ALL_AXES(7300, -25_500)) }],
  ["cnc_absolute2", [3, 8, OUT], { 4: longs(-25_500) }],
  ["cnc_machine", [-1, 132, OUT], { 4: ALL_AXES(-292_700, -125_500) }],
  ["cnc_relative", [1, 8, OUT], { 4: longs(7300) }],
  ["cnc_distance", [1, 8, OUT], { 4: longs(92_700) }],
  ["cnc_getfigure", [0, OUT, struct(64), struct(64)], { 0: shorts(9) }],
  ["cnc_getfigure", [0, struct(2), OUT, struct(64)], { 0: shorts(3, 3, 3) }],
  ["cnc_getfigure", [0, struct(2), struct(64), OUT], { 0: shorts(3, 3, 3) }],
  ["cnc_rdaxisname", [count(32), OUT], { 0: text("X\0Y\0Z\0") }],
  ["cnc_rdspdlname", [count(8), OUT], { 0: text("S1\0") }],
  [
    "cnc_rdspmeter",
    [-1, count(8), OUT],
    {
      0: struct("i:37", shorts(0, 0), text("S1\0")),
      12: struct("i:2500", shorts(0, 1), text("S1")),
    },
  ],
  ["cnc_rdspmeter", [1, count(1), OUT], { 12: struct("i:2500", shorts(0, 1), text("S1")) }],
  [
    "cnc_rdsvmeter",
    [count(32), OUT],
    { 0: struct("i:12", shorts(0, 0), text("X")), 24: longs(33) },
  ],
  [
    "cnc_rdposition",
    [-1, count(32), OUT],
    { 0: struct(...[7300, -292_700, 7300, 92_700].map(position)) },
  ],
  [
    "cnc_rdspeed",
    [-1, OUT],
    { 0: struct("i:1500", shorts(0, 0)), 12: struct("i:2500", shorts(0, 2)) },
  ],
  [
    "cnc_rddynamic2",
    [1, 44, OUT],
    { 4: longs(24, 2001, 1000, 120, 1500, 2500, 7300, -292_700, 7300, 92_700) },
  ],
  [
    "cnc_rddynamic2",
    [-1, 540, OUT],
    { 28: struct(ALL_AXES(7300, -25_500), ALL_AXES(-292_700, -125_500)) },
  ],
  ["cnc_rdprgnum", [OUT], { 4: shorts(2001, 1000) }],
  ["cnc_rdprgnumo8", [OUT], { 4: longs(2001, 1000) }],
  ["cnc_rdseqnum", [OUT], { 4: longs(120) }],
  ["cnc_exeprgname", [OUT], { 0: text("simrack\0"), 36: longs(2001) }],
  ["cnc_exeprgname2", [OUT], { 0: text("//CNC_MEM/USER/PATH1/simrack\0") }],
  ["cnc_rdparam", [3401, 0, 5, OUT], { 0: struct(shorts(3401, 0), text("A")) }],
  ["cnc_rdparam", [1020, -1, 36, OUT], { 0: struct(shorts(1020, -1), text("XYZ")) }],
  ["cnc_rdparam", [1825, 2, 6, OUT], { 0: shorts(1825, 2, 3001) }],
  ["cnc_rdparam", [6711, 0, 8, OUT], { 4: longs(42) }],
  ["cnc_rdparam", [1320, -1, 260, OUT], { 4: longs(500_000, 3, 400_000, 3, 300_000, 3) }],
  ["cnc_rdalmmsg", [-1, count(10), OUT], ALARMS(44)],
  ["cnc_rdalmmsg2", [-1, count(10), OUT], ALARMS(76)],
  ["cnc_alarm2", [OUT], { 0: longs(24) }],
  ["cnc_alarm", [OUT], { 4: shorts(24) }],
  ["cnc_rdopmsg", [0, 262, OUT], MESSAGE],
  ["cnc_rdopmsg3", [-1, count(5), OUT], { ...MESSAGE, 262: shorts(-1, 1, 0) }],
  ["cnc_rdmacro", [100, 10, OUT], { 0: shorts(100), 4: struct("i:314159265", "h:8") }],
  ["cnc_rdmacro", [199, 10, OUT], { 4: struct("i:0", "h:-1") }],
  [
    "cnc_rdmacror",
    [500, 501, 24, OUT],
    { 8: struct("i:250000000", "h:9"), 16: struct("i:125000000", "h:8") },
  ],
  ["cnc_rdmacror2", [500, longs(400), OUT], { 0: struct("d:0.25", "d:1.25") }],
  ["pmc_rdpmcrng", [0, 0, 0, 1, 10, OUT], { 0: struct(shorts(0, 0, 0, 1), Buffer.of(0x49, 0x92)) }],
  ["pmc_rdpmcrng", [5, 1, 200, 201, 10, OUT], { 8: shorts(-12_345) }],
  ["pmc_rdpmcrng", [9, 2, 300, 303, 12, OUT], { 8: longs(-123_456_789) }],
  [
    "pmc_rdpmcrng",
    [5, 2, 5000, 6999, 2008, OUT],
    { 8: longs(...Array.from({ length: 500 }, (_, i) => 100_001 * (i + 1))) },
  ],
  ["cnc_rdcncid", [OUT], { 0: longs(0x01234567, 0x89abcdef, 0x00112233, 0x44556677) }],
  ["cnc_rdtimer", [0, OUT], { 0: longs(0, 7300) }],
  ["cnc_gettimer", [OUT], { 4: shorts(2025, 1, 1) }],
  ["cnc_getpath", [OUT, struct(2)], { 0: shorts(1) }],
];

const WORDS = Array.from({ length: 1000 }, (_, i) => i - 500);

/** A function, its arguments after the handle, and what tags must then hold. */
const WRITES: [string, (number | Buffer)[], Record<string, unknown>][] = [
  ["pmc_wrpmcrng", [12, struct(shorts(5, 2, 100, 103), "i:-123456")], { write_int: -123_456 }],
  [
    "pmc_wrpmcrng",
    [2008, shorts(5, 1, 2000, 3999, ...WORDS)],
    { int16_big: WORDS.slice(0, 500), R3998: 499 & 0xff },
  ],
  ["cnc_wrmacro", [101, 10, -12_345, 2], { write_float: -123.45 }],
  ["cnc_wrmacro", [100, 10, 0, -1], { float64: "NaN" }],
  [
    "cnc_wrmacror2",
    [600, longs(400), Buffer.from(new Float64Array(400).fill(-0.5).buffer)],
    { "#600": -0.5, "#999": -0.5 },
  ],
  ["cnc_wrparam", [8, struct(shorts(6711, 0), "i:43")], { parts_count: 43 }],
  ["cnc_wrparam", [5, struct(shorts(3401, 0), Buffer.of(0xc1), 3)], { program_options: 0xc1 }],
  ["cnc_wrparam", [68, struct(shorts(1825, -1, 1, -2, 3), 58)], { loop_gain: [1, -2, 3] }],
  [
    "cnc_wrparam",
    [12, struct(shorts(1320, 2), longs(1234, 1))],
    { stroke_limit: [500, 123.4, 300] },
  ],
  ["cnc_clralm", [0], { acknowledge: false, timed: true }],
  ["cnc_reset", [], { acknowledge: false, run_state: "reset" }],
];

/** A function, its arguments after the handle, and the code that it must return. */
const REFUSALS: [string, (number | Buffer)[], number][] = [
  ["cnc_absolute", [4, 8, struct(132)], 4],
  ["cnc_absolute", [33, 8, struct(132)], 4],
  ["cnc_absolute", [1, 7, struct(132)], 2],
  ["cnc_absolute", [-1, 16, struct(132)], 2],
  ["cnc_rdparam", [9999, 0, 8, struct(260)], 3],
  ["cnc_rdparam", [6711, 1, 8, struct(260)], 4],
  ["cnc_rdparam", [6711, 0, 7, struct(260)], 2],
  ["cnc_rdmacro", [200, 10, struct(12)], 3],
  ["cnc_rdmacro", [100, 9, struct(12)], 2],
  ["cnc_wrmacro", [0, 10, 1, 0], 3],
  ["pmc_rdpmcrng", [5, 0, 20_000, 20_000, 9, struct(16)], 3],
  ["pmc_rdpmcrng", [5, 0, 2, 1, 9, struct(16)], 3],
  ["pmc_rdpmcrng", [5, 3, 0, 3, 12, struct(16)], 4],
  ["pmc_rdpmcrng", [14, 0, 0, 0, 9, struct(16)], 4],
  ["pmc_rdpmcrng", [5, 2, 0, 3, 11, struct(16)], 2],
];

export async function connected(
  path: string,
  profile: ProfileInput = "focas",
  { seconds, env }: { seconds?: number; env?: Record<string, string> } = {},
): Promise<[Library, RunningSimulator]> {
  const cnc = await startForTest(profile);
  await cnc.setClock({ advance: 7300 });
  const library = await load(path, env);
  expect(await library.open(cnc.port, seconds)).toBe(0);
  return [library, cnc];
}

export const readFeed = (library: Library): Promise<number> => library.call("cnc_actf", struct(8));

/** `has` says which functions the library exports. */
export function libraryCases(path: string, has: (name: string) => boolean): void {
  const exported = <Row extends [string, ...unknown[]]>(rows: Row[]): Row[] =>
    rows.filter(([name]) => has(name));

  it("reads the standard values", async () => {
    const [library] = await connected(path);
    for (const [name, args, expected] of exported(READS)) {
      const out = Buffer.alloc(OUT_BYTES);
      const returned = await library.call(name, ...args.map((arg) => (arg === OUT ? out : arg)));
      expect.soft(returned, name).toBe(0);
      for (const [offset, bytes] of Object.entries(expected)) {
        const found = out.toString("hex", Number(offset), Number(offset) + bytes.length);
        expect.soft(found, `${name} at ${offset}`).toBe(bytes.toString("hex"));
      }
    }
  });

  it("writes", async () => {
    const [library, cnc] = await connected(path);
    for (const [name, args, expected] of exported(WRITES)) {
      await cnc.setTag("acknowledge", true);
      expect.soft(await library.call(name, ...args), name).toBe(0);
      for (const [tag, value] of Object.entries(expected)) {
        expect.soft((await cnc.getTag(tag)).value, `${tag} after ${name}`).toEqual(value);
      }
    }
  });

  it("returns the code of each refusal, and reads on", async () => {
    const [library] = await connected(path);
    for (const [name, args, code] of exported(REFUSALS)) {
      const label = `${name}(${args.filter((arg) => typeof arg === "number")})`;
      expect.soft(await library.call(name, ...args), label).toBe(code);
    }
    expect(await readFeed(library)).toBe(0);
  });

  it("fills no more alarms or axis names than there is room for", async () => {
    const [library] = await connected(path);
    for (const [name, args, size] of [
      ["cnc_rdalmmsg", [-1], 44],
      ["cnc_rdaxisname", [], 2],
    ] as const) {
      const [room, out] = [count(1), Buffer.alloc(200, 0xaa)];
      expect(await library.call(name, ...args, room, out)).toBe(0);
      expect([room, out.subarray(size)], name).toEqual([count(1), Buffer.alloc(200 - size, 0xaa)]);
    }
  });

  it("opens two sockets, and closes both", async () => {
    const [library, cnc] = await connected(path);
    expect((await cnc.connections()).open).toBe(2);
    expect(await library.call("cnc_freelibhndl")).toBe(0);
    expect((await cnc.journal({ op: "close" })).entries).toHaveLength(2);
    expect(await readFeed(library)).toBe(-8);
    expect(await library.callBare("cnc_exitprocess")).toBe(0);
  });

  it("scales the lathe's positions as cnc_getfigure says", async () => {
    const [library] = await connected(path, "focas/0i-lathe");
    const [system, decimals, positions] = [struct(18), struct(64), struct(132)];
    expect(await library.call("cnc_sysinfo", system)).toBe(0);
    expect(await library.call("cnc_getfigure", 0, struct(2), decimals, struct(64))).toBe(0);
    expect(await library.call("cnc_absolute", -1, 132, positions)).toBe(0);
    expect(system.toString("latin1", 4)).toBe(" 0 TD4G328.003");
    expect(decimals.subarray(0, 6)).toEqual(shorts(4, 4, 3));
    expect(positions.subarray(4, 16)).toEqual(longs(12_345, -14_600, 90_000));
  });

  it("returns any injected code, and keeps its handle", async () => {
    const [library, cnc] = await connected(path);
    for (const code of [-17, -16, -15, -8, -7, -6, -2, -1, 1, 2, 3, 4, 5, 6, 7, 13, 17, 99]) {
      await cnc.addFault({ kind: "error", code, count: 1, match: { tag: "feed" } });
      expect(await readFeed(library)).toBe(code);
    }
    await cnc.addFault({ kind: "reject", count: 1 });
    expect([await readFeed(library), await readFeed(library)]).toEqual([-17, 0]);
  });

  it("returns an error in one block of a bundle, unless it can do without that block", async () => {
    const [library, cnc] = await connected(path);
    await cnc.addFault({ kind: "error", code: "EW_NOOPT", match: { op: "read-machine-mode" } });
    await cnc.addFault({ kind: "error", code: "EW_BUSY", match: { tag: "spindle_load" } });
    expect(await library.call("cnc_statinfo", struct(18))).toBe(0);
    expect(await library.call("cnc_rdspmeter", -1, count(1), struct(24))).toBe(-1);
    expect(await library.call("cnc_rdspmeter", 1, count(1), struct(24))).toBe(0);
  });

  it.each(["close", "reset", "drop"])(
    "returns EW_SOCKET from a %s on, until it opens again",
    async (kind) => {
      const [library, cnc] = await connected(path, "focas", { seconds: 1 });
      await cnc.addFault({ kind, count: 1 });
      expect([await readFeed(library), await readFeed(library)]).toEqual([-16, -16]);
      expect(await library.call("cnc_sysinfo", struct(18))).toBe(0);
      expect(await library.call("cnc_freelibhndl")).toBe(0);
      expect([await library.open(cnc.port), await readFeed(library)]).toEqual([0, 0]);
    },
  );

  it("gives up sooner after cnc_settimeout", async () => {
    const [library, cnc] = await connected(path, "focas", { seconds: 3600 });
    await cnc.addFault({ kind: "drop" });
    expect([await library.call("cnc_settimeout", 1), await readFeed(library)]).toEqual([0, -16]);
  });

  it("keeps a handle to the thread that opened it", async () => {
    const [library] = await connected(path);
    expect([await library.call("cnc_actf&", struct(8)), await readFeed(library)]).toEqual([-8, 0]);
  });

  it("returns EW_SOCKET once it has written 1 to R9999", async () => {
    const [library] = await connected(path);
    await library.call("pmc_wrpmcrng", 9, struct(shorts(5, 0, 9999, 9999), Buffer.of(1)));
    expect(await readFeed(library)).toBe(-16);
  });

  it("returns EW_PROTOCOL for a reply with a bad magic", async () => {
    const [library, cnc] = await connected(path);
    await cnc.addFault({ kind: "corrupt", at: 0, xor: 1, count: 1 });
    expect(await readFeed(library)).toBe(-17);
  });

  it("cannot open a closed port, or be a client too many", async () => {
    const [, cnc] = await connected(path, { extends: "focas", device: { clients: 1 } });
    const second = await load(path);
    expect([await second.open(await freePort()), await second.open(cnc.port)]).toEqual([-16, -17]);
  });
}

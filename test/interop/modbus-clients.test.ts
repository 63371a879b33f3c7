import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished, vi } from "vitest";
import { canonical, standardTags } from "../contract/standard.ts";
import { subject } from "../drivers/modbus/subject.ts";
import { launchReady } from "../support/cli.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON, ROOT } from "../support/paths.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startForTest } from "../support/simulators.ts";

const run = promisify(execFile);

/** Two ptys joined as a cable. */
async function cable(folder) {
  const ends = [join(folder, "device"), join(folder, "client")];
  const socat = spawn(
    "socat",
    ends.map((end) => `pty,raw,echo=0,link=${end}`),
  );
  onTestFinished(() => void socat.kill());
  await vi.waitUntil(() => ends.every(existsSync), 10_000);
  return ends;
}

/** Serves from a folder of its own, since TLS writes a certificate there. */
async function serve(transport, framing) {
  const [path, farEnd] = transport === "serial" ? await cable(scratchFolder()) : [];
  const device = { transport, framing, serial: path && { path, parity: "none" } };
  const cwd = scratchFolder({ "p.json": JSON.stringify({ extends: "modbus", device }) });
  const { ready } = await launchReady(["serve", "p.json"], { cwd });
  return { where: farEnd ?? `${ready.port}`, certificate: join(cwd, ".simrack/tls/cert.pem") };
}

describeWith([PYTHON, "socat"], "pymodbus", () => {
  it.each([
    ["tcp", "mbap"],
    ["udp", "mbap"],
    ["tls", "mbap"],
    ["tcp", "rtu"],
    ["tcp", "ascii"],
    ["udp", "rtu"],
    ["serial", "rtu"],
    ["serial", "ascii"],
  ])("calls every function over %s in %s framing", async (transport, framing) => {
    const { where, certificate } = await serve(transport, framing);
    const framer = framing === "mbap" ? "SOCKET" : framing.toUpperCase();
    const { stdout } = await run(PYTHON, [
      join(ROOT, "test/interop/scripts/pymodbus_tour.py"),
      transport,
      framer,
      where,
      certificate,
    ]);
    expect(JSON.parse(stdout)).toEqual({
      coils: [true, false, true],
      input: true,
      holding: 258 + 514 * 124,
      inputRegister: [42],
      readWrite: [0x17, 9],
      fifo: [0x17, 9],
      file: "abcd",
      status: 0b01001001,
      echo: "hi",
      completed: 15,
      events: [0x80, 0x40],
      // pymodbus takes the last byte for the run flag, although the specification lets data follow it.
      serverId: "\x01\xffsimrack standard devic",
      identity: ["simrack", "standard", "1.0", "simrack standard device"],
      exception: 2,
      exceptions: 1,
    });
  });
});

describeWith(["mbpoll", "socat"], "mbpoll", () => {
  const TABLES = { C: "0", DI: "1", IR: "3", HR: "4" };
  const FORMATS = { bool: "", int16: "", uint16: "", int32: ":int", float32: ":float" };

  async function mbpoll(target, { address, type, count = 1 }, values = []) {
    const [, table, start] = /^([A-Z]+)(\d+)$/.exec(address);
    const place = [
      "-t",
      TABLES[table] + FORMATS[type],
      "-r",
      start,
      ...(values.length ? [] : ["-c", `${count}`]),
    ];
    const { stdout } = await run("mbpoll", [
      "-1",
      "-0",
      "-B",
      "-o",
      "10",
      ...place,
      ...target,
      "--",
      ...values.map(String),
    ]);
    // A negative register is printed as `53191 (-12345)`.
    const signed =
      type === "int16" ? /^\[\d+\]:\s+(?:\d+ \()?([-\d]+)/gm : /^\[\d+\]:\s+([-\d.]+)/gm;
    return [...stdout.matchAll(signed)].map(([, value]) =>
      type === "bool" ? value === "1" : Number(value),
    );
  }

  const tags = standardTags(subject);
  // mbpoll reads at most 125 registers, has no other types, and prints six digits of a float.
  const readable = Object.entries(tags).filter(
    ([name, { type, count = 1 }]) => type in FORMATS && count <= 10 && name !== "float32",
  );

  it("reads and writes the standard device over TCP", async () => {
    const plc = await startForTest("modbus");
    const target = ["-p", `${plc.port}`, "127.0.0.1"];
    for (const [name, tag] of readable)
      expect([name, await mbpoll(target, tag)]).toEqual([name, [tag.value].flat()]);
    const writes = {
      write_bool: [1],
      write_int: [-1234567],
      write_float: [-273.125],
      write_array: [9, 8, 7, 6, 5, 4, 3, 2, 1, 0],
    };
    for (const [name, values] of Object.entries(writes)) {
      await mbpoll(target, tags[name], values);
      expect([canonical(tags[name], (await plc.getTag(name)).value)].flat().map(Number)).toEqual(
        values,
      );
    }
    await expect(mbpoll(target, subject.missing)).rejects.toThrow("Illegal data address");
  });

  it("reads and writes over a serial line", async () => {
    const target = ["-m", "rtu", "-P", "none", (await serve("serial", "rtu")).where];
    await mbpoll(target, tags.write_int, [77]);
    expect([await mbpoll(target, tags.int32_array), await mbpoll(target, tags.write_int)]).toEqual([
      tags.int32_array.value,
      [77],
    ]);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { mbap } from "../../simulators/modbus/testing/frames.ts";
import { launch, simrack } from "../../test/support/cli.ts";
import { freePort } from "../../test/support/free-port.ts";
import { RawClient } from "../../test/support/raw-client.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { startForTest } from "../../test/support/simulators.ts";
import { parseSettings } from "./settings.ts";

async function steered(profile = "modbus") {
  const plc = await startForTest(profile);
  const client = await RawClient.open(plc.port);
  async function run(line, options) {
    const [command, ...rest] = Array.isArray(line) ? line : line.split(" ");
    const { code, stdout, stderr } = await simrack([command, plc.adminUrl, ...rest], options);
    return code === 0 ? stdout.trimEnd() : `${code} ${stderr.trimEnd()}`;
  }
  async function read() {
    client.send(mbap("03 0000 0001"));
    await client.receive(11);
  }
  return { plc, client, run, read };
}

it("makes exactly the third read late with one command, and shows it in the journal", async () => {
  const { run, read } = await steered();
  await run("fault delay --ms 100 --op read --skip 2 --count 1");
  for (let count = 0; count < 4; count++) await read();
  const lines = (await run("journal")).split("\n");
  expect(lines.map((line) => /\[fault 1: delay\] {2}reply after \d+ ms$/.test(line))).toEqual([
    false,
    false,
    true,
    false,
  ]);
  expect(lines[0]).toMatch(/ unit 1 {2}read-holding-registers {2}HR0 \(int16\)$/);
  expect(await run("fault")).toMatch(/\n1 +delay +1 +over +op=read ms=100/);
});

it("arms faults from flags, pairs and JSON, and clears them", async () => {
  const { run, plc } = await steered();
  await run("fault pad --after 00 tag=int16");
  await run(["fault", '{"kind": "truncate", "at": -2}', "--unit", "3"]);
  expect(await plc.faults()).toMatchObject([
    { after: "00", match: { tag: "int16" } },
    { at: -2, match: { unit: 3 } },
  ]);
  expect(JSON.parse(await run("fault clear 1 --json")).faults).toMatchObject([{ id: 2 }]);
  expect([await run("fault clear"), await run("fault delay --sm 1")]).toEqual([
    "no faults",
    expect.stringMatching(/^2 simrack: ms: is required/),
  ]);
  expect(await run("fault kinds")).toMatch(/\ndelay +ms, jitter, overtake +A slow reply/);
});

it("parses settings", () => {
  const words = [
    "--at",
    "-1",
    "--xor=0x80",
    "--apply",
    "when-full=evict",
    "--tag",
    "7",
    "--overtake",
    "false",
    "--ms",
    "2s",
  ];
  expect(parseSettings(words, (key) => key === "tag")).toEqual({
    at: -1,
    xor: 128,
    apply: true,
    whenFull: "evict",
    tag: "7",
    overtake: false,
    ms: "2s",
  });
  expect(() => parseSettings(["300"], () => false)).toThrow("expected --key value");
});

it("reads, sets and releases tags, and keeps their text from steering the terminal", async () => {
  const { run, plc } = await steered({
    extends: "modbus",
    tags: { text: { address: "HR7000", type: "string(8)" } },
  });
  const outputs = await Promise.all([
    run("tag int16 -7"),
    run("tag ramp_int 9"),
    run("tag write_array [0,1,2,3,4,5,6,7,8,9]"),
    run("tag text [\x1b[2J"),
  ]);
  expect(outputs).toEqual(["-7", "9", "[0,1,2,3,4,5,6,7,8,9]", "[\\x1b[2J"]);
  expect(await run("tag")).toMatch(/\nramp_int +HR100 +int32 +9 +ramp, held\n/);
  expect([await run("tag ramp_int --release"), await run("tag int16 x")]).toEqual([
    "0",
    '2 simrack: value: expected a whole number, not "x"',
  ]);
  expect((await plc.getTag("HR0")).value).toBe(-7);
});

it("moves the clock, runs actions, downloads a file and resets", async () => {
  const { run, plc } = await steered();
  const cwd = scratchFolder({
    "next.yaml": "extends: base.yaml",
    "base.yaml": "extends: modbus\ntags: { float32: { value: .nan } }",
  });
  expect(await run("clock advance 1.5s")).toBe("1.500 s  2025-01-01T00:00:01.500Z  paused");
  expect(await run("action download --profile next.yaml", { cwd })).toContain("download done");
  expect((await plc.getTag("float32")).value).toBe("NaN");
  expect(await run("action")).toMatch(/\nreboot +ms /);
  expect([await run("reset"), (await plc.getClock()).now]).toEqual(["reset done", 0]);
});

it("follows the journal and a tag, and saves a pcap", async () => {
  const { plc, client, run, read } = await steered();
  await read();
  const follower = launch(["journal", plc.adminPort, "--follow", "--tag", "int16"]);
  const watcher = launch(["tag", plc.adminUrl, "int16", "--watch"]);
  expect([await follower.nextLine(), await watcher.nextLine()]).toEqual([
    expect.stringContaining("read-holding"),
    "0.000  -12345",
  ]);
  client.send(Buffer.concat([mbap("07"), mbap("06 0000 0005")]));
  expect([await follower.nextLine(), await watcher.nextLine()]).toEqual([
    expect.stringContaining("HR0 (int16=5)"),
    "0.000  5",
  ]);
  const cwd = scratchFolder();
  await run("journal --pcap out.pcap", { cwd });
  expect(readFileSync(join(cwd, "out.pcap")).includes(mbap("06 0000 0005"))).toBe(true);
});

it("exits 1 when nothing answers, and never looks past the rack that it was given", async () => {
  const nowhere = `http://127.0.0.1:${await freePort()}`;
  for (const args of [[nowhere], ["modbus", "--rack", nowhere]]) {
    const { code, stderr } = await simrack(["clock", ...args]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`nothing answers at ${nowhere}`)]);
  }
});

it("prints a followed request again when its late reply has gone", async () => {
  const { plc, client } = await steered({ extends: "modbus", faults: [{ kind: "hold" }] });
  const follower = launch(["journal", plc.adminUrl, "--follow"]);
  client.send(mbap("07"));
  expect(await follower.nextLine()).toMatch(/^ +1 .* reply waiting$/);
  await plc.clearFaults();
  expect(await follower.nextLine()).toMatch(/^ +1 .* reply after \d+ ms$/);
});

it("writes a profile that validates, never over a file, and lists the shipped ones", async () => {
  const cwd = scratchFolder({ "bad.yaml": "simulator: modbus\ntgas: {}" });
  expect((await simrack(["init", "modbus"], { cwd })).code).toBe(0);
  const [again, checked, listed] = await Promise.all(
    [["init", "modbus"], ["validate", "bad.yaml", "modbus.yaml"], ["profiles"]].map((args) =>
      simrack(args, { cwd }),
    ),
  );
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining("modbus.yaml exists") });
  expect(checked).toMatchObject({
    code: 2,
    stdout: "modbus.yaml: a valid modbus profile with 5 tags\n",
    stderr: expect.stringContaining("bad.yaml:2:1"),
  });
  expect(listed.stdout).toMatch(/\nmodbus\/dl205 +A DirectLOGIC/);
});

// The shim as Fwlib64.dll: cross-built, and run under Wine.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { SHIM_EXPORTS } from "../drivers/focas/exports.ts";
import { describeWith } from "../support/installed.ts";
import { ROOT } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

const run = promisify(execFile);
const MINGW = "x86_64-w64-mingw32";
/** Wine sets up its folder on the first run. */
const WINE_MS = 300_000;

describeWith(["make", `${MINGW}-gcc`], "focas: the shim's DLL", () => {
  let folder: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "simrack-test-"));
    const strict = "CFLAGS=-O2 -Wall -Wextra -Werror";
    await run("make", ["-C", join(ROOT, "shim"), "dll", `OUT=${folder}`, strict]);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it("exports the functions by their plain names, and needs only what Windows has", async () => {
    const { stdout } = await run(`${MINGW}-objdump`, ["-p", join(folder, "Fwlib64.dll")]);
    const found = (pattern) => Array.from(stdout.matchAll(pattern), ([, name]) => name).sort();
    expect(stdout).toContain("file format pei-x86-64");
    expect(found(/^\t\[ *\d+\] (\S+)$/gm)).toEqual(SHIM_EXPORTS);
    expect(found(/DLL Name: (\S+)/g)).toEqual(["KERNEL32.dll", "WS2_32.dll", "msvcrt.dll"]);
  });

  describeWith(["wine", "wineserver"], "under Wine", () => {
    // Wine's folder holds a link to /, so it stays out of the repository.
    const wine = () => ({
      ...process.env,
      WINEPREFIX: join(folder, "wine"),
      WINEDEBUG: "-all",
      WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    });
    const call = (port, faults = {}) =>
      run("wine", [join(folder, "caller.exe"), `${port}`], {
        env: { ...wine(), ...faults },
      });
    beforeAll(async () => {
      const source = join(ROOT, "test/drivers/focas/dll-caller.c");
      const args = [source, "Fwlib64.dll", "-I", join(ROOT, "shim"), "-o", "caller.exe"];
      await run(`${MINGW}-gcc`, args, { cwd: folder });
    });
    afterAll(() => run("wineserver", ["--wait"], { env: wine() }));

    it("reads and writes", { timeout: WINE_MS }, async () => {
      const cnc = await startForTest("focas");
      expect((await call(cnc.port)).stdout.trim()).toBe("-25500 -123456789 simrack");
      expect((await cnc.getTag("write_float")).value).toBe(1.5);
      expect((await cnc.journal({ op: "close" })).entries).toHaveLength(2);
    });

    it("crashes with an access violation", { timeout: WINE_MS }, async () => {
      const cnc = await startForTest("focas");
      await expect(call(cnc.port, { SIMRACK_SHIM_CRASH: "pmc_rdpmcrng:1" })).rejects.toMatchObject({
        stdout: expect.stringContaining("exception c0000005"),
      });
    });
  });
});

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { describeWith } from "../support/installed.ts";
import { TOOLS } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

const TOUR = join(TOOLS, "ads-rust/debug/tour");

describeWith([TOUR], "the ads crate", () => {
  it("identifies, adds a route, opens a port, uploads, and uses five kinds of sum", async () => {
    const credentials = { user: "Administrator", password: "1" };
    const device = { netId: "10.0.0.9.1.1", requireRoute: true, credentials };
    const plc = await startForTest({ extends: "ads", device }, { paused: false });
    const { stdout } = await promisify(execFile)(TOUR, [`${plc.port}`, `${plc.endpoints[1].port}`]);
    expect(JSON.parse(stdout)).toEqual({
      identity: ["simrack", "10.0.0.9.1.1", [3, 1, 4024]],
      routes: [false, [false, true], "Plc30 App"],
      motor: ["FB_Motor", 16],
      fields: [
        ["bEnabled", 0],
        ["sName", 1],
        ["eState", 22],
        ["aPath", 24],
        ["stStatus", 56],
      ],
      sums: [null, [1, 2], [0xc7, 0xcf]],
      sample: [1, 2],
    });
  });
});

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { describeWith } from "../support/installed.ts";
import { PYTHON, ROOT } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

describeWith([PYTHON], "pyads", () => {
  it("identifies, adds a route, uploads, sums, and gets every first sample", async () => {
    const device = { netId: "10.0.0.9.1.1", requireRoute: true };
    const plc = await startForTest({ extends: "ads", device }, { paused: false });
    const tour = join(ROOT, "test/drivers/ads/pyads_tour.py");
    const { stdout } = await promisify(execFile)(PYTHON, [
      tour,
      `${plc.port}`,
      `${plc.endpoints[1].port}`,
    ]);
    expect(JSON.parse(stdout)).toEqual({
      netId: "10.0.0.9.1.1",
      routeAdded: true,
      symbol: ["ARRAY [0..9] OF INT", [-500, -400]],
      comment: "A nested struct",
      sum: { "GVL.diWriteTarget": 5, "GVL.wsWriteTarget": "温度" },
      firstSamples: 100,
    });
  });
});

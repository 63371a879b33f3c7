// The contract suite names the CPU's family for PLC4X. Left to itself, it first reads SZL 0011.

import { expect, it, onTestFinished } from "vitest";
import { Driver } from "../contract/driver.ts";
import { PATIENT } from "../contract/rig.ts";
import { plc4x } from "../drivers/s7/subject.ts";
import { describeWith } from "../support/installed.ts";
import { startForTest } from "../support/simulators.ts";

describeWith(["java", ...plc4x().needs], "PLC4X on S7", () => {
  it.each(["s7/s7-1200", "s7/s7-1500"])("reads a %s with no options", async (profile) => {
    const plc = await startForTest(profile);
    const driver = new Driver(plc4x());
    onTestFinished(() => driver.kill());
    const address = { host: "127.0.0.1", port: plc.port, timeoutMs: PATIENT };
    expect(await driver.call("connect", address)).toEqual({});
    expect(await plc.verify({ match: { op: "read-szl" }, count: 1 })).toEqual({ ok: true });
    const place = { address: "DB3.DBD0", type: "float32", count: 500 };
    expect(await driver.call("read", place)).toEqual({
      value: Array.from({ length: 500 }, (_, i) => i + 0.25),
    });
    await plc.action("put-get-off");
    const refused = await driver.call("read", { address: "DB1.DBW12", type: "int16" });
    expect(refused.error).toContain("ACCESS_DENIED");
  });
});

import { expect, it } from "vitest";
import { connect } from "../../rack/index.ts";
import { LIBPLCTAG } from "../drivers/cip/libplctag.ts";
import {
  connectLibplctag,
  expectRoundTrips,
  expectValues,
  tour,
  WRITTEN,
  WRITTEN_IN_STRUCTURES,
} from "../drivers/cip/tours.ts";
import { launchReady } from "../support/cli.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";
import { EPOCH, startForTest } from "../support/simulators.ts";

const COUNTING = Array.from({ length: 2000 }, (_, index) => index);

describeWith([PYTHON, LIBPLCTAG], "pylogix", () => {
  it.each(["standard", "old-bridge", "micro800"])(
    "browses, reads and writes %s",
    async (profile) => {
      const plc = await startForTest(`cip/${profile}`);
      const seen = await tour("pylogix_tour.py", plc.port, profile);
      expect(seen).toMatchObject({
        tags: { diTest: "DINT" },
        huge: true,
        element: 600006,
        list: [-12345, null, "simrack", true],
        errors: [],
      });
      await expectValues(plc, WRITTEN);
      if (profile === "micro800") return;
      expect(seen).toMatchObject({
        tags: { Motor1: "Motor", CycleTimer: "TIMER", "Program:MainProgram.Step": "DINT" },
        members: expect.arrayContaining(["Running", "Limits", "History"]),
        limits: [100, 1800],
        step: 3,
        time: Date.parse(EPOCH) * 1000,
      });
      await expectValues(plc, WRITTEN_IN_STRUCTURES);
    },
  );
});

describeWith([PYTHON, LIBPLCTAG], "libplctag on cip", () => {
  it.each([
    ["standard", "plc=controllogix&path=1,0"],
    ["old-bridge", "plc=controllogix&path=1,0"],
    ["micro800", "plc=micro800"],
  ])("writes fragments, bits and elements to %s with %s", async (profile, attributes) => {
    const plc = await startForTest(`cip/${profile}`);
    await expectRoundTrips(plc.port, attributes, [
      ["adiHuge", "int32", COUNTING],
      ["STEPINDEX.3", "bool", true],
      ["adiWriteTarget[3]", "int32", 33],
    ]);
    await expectValues(plc, {
      adiHuge: COUNTING,
      StepIndex: 8,
      "adiWriteTarget[3]": 33,
      "adiWriteTarget[0]": 0,
    });
  });

  // It cannot write this way: check_write_status_unconnected demands a connected reply.
  it("reads fragments with no connection", async () => {
    const plc = await startForTest("cip");
    const driver = await connectLibplctag(
      plc.port,
      "plc=controllogix&path=1,0&use_connected_msg=0",
    );
    expect(await driver.call("read", { address: "adiHuge", type: "int32", count: 2000 })).toEqual({
      value: COUNTING.map((index) => 100001 * (index + 1)),
    });
    expect((await plc.journal({ op: "forward-open" })).entries).toEqual([]);
  });

  it("packs reads, over two connections", async () => {
    const plc = await startForTest("cip");
    // While one reply is late, the other reads queue up and are packed.
    await plc.addFault({ kind: "delay", ms: 200, match: { op: "read" }, skip: 100, count: 2 });
    expect(await tour("libplctag_packing.py", LIBPLCTAG, plc.port)).toEqual(
      COUNTING.slice(0, 100).map((index) => 100001 * (index + 1)),
    );
    expect((await plc.connections()).peak).toBe(2);
    expect((await plc.journal({ op: "multiple-service" })).entries).not.toEqual([]);
  });

  it("lists the tags", async () => {
    const driver = await connectLibplctag(
      (await startForTest("cip")).port,
      "plc=controllogix&path=1,0",
    );
    const { value } = await driver.call("read", { address: "@tags", type: "bytes" });
    expect(value).toContain(Buffer.from("\x06\0Motor1").toString("hex"));
  });

  it.each([
    [["--plc=ControlLogix", "--path=1,3", "--reject_fo=5"], "plc=controllogix&path=1,3"],
    [["--plc=Micro800"], "plc=micro800"],
    [["--plc=Omron"], "plc=omron-njnx&path=18,127.0.0.1"],
  ])("works with simrack ab-server %j", async (args, attributes) => {
    const { ready } = await launchReady([
      "ab-server",
      ...args,
      "--tag=D:DINT[10]",
      "--tag=One:REAL[1]",
      "--tag=B:BOOL[1]",
    ]);
    await expectRoundTrips(ready.port, attributes, [
      ["D[3]", "int32", [7, 8]],
      ["One", "float32", 2.5],
      ["B", "bool", true],
    ]);
    await expectValues(connect(`http://127.0.0.1:${ready.adminPort}`), {
      "D[4]": 8,
      One: [2.5],
      B: [true],
    });
  });
});

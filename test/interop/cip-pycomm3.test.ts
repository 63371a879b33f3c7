import { expect, it } from "vitest";
import { expectValues, tour, WRITTEN, WRITTEN_IN_STRUCTURES } from "../drivers/cip/tours.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";
import { EPOCH, startForTest } from "../support/simulators.ts";

const ON_ANY = { huge: true, list: [-12345, null, "simrack", true], errors: [] };

describeWith([PYTHON], "pycomm3 on cip", () => {
  it.each([
    ["guardlogix", { product: "1756-L81ES/B", size: 4000, safety: "Device state conflict" }],
    ["compactlogix", { product: "1769-L18ER/A LOGIX5318ER", size: 4000 }],
    ["old-bridge", { product: "1756-L61/B LOGIX5561", size: 500 }],
  ])("browses %s, and reads and writes a nested UDT and a program tag", async (profile, own) => {
    const plc = await startForTest(`cip/${profile}`);
    expect(await tour("pycomm3_logix_tour.py", plc.port)).toMatchObject({
      ...ON_ANY,
      ...own,
      tags: {
        adiCube: ["DINT", [2, 3, 4], "Read/Write"],
        diReadOnly: ["DINT", [0, 0, 0], "Read Only"],
        Motor1: ["Motor", [0, 0, 0], "Read/Write"],
        "Program:MainProgram.Step": ["DINT", [0, 0, 0], "Read/Write"],
      },
      motor: {
        Running: true,
        Faulted: false,
        Limits: { High: 1800 },
        Name: "Conveyor",
        History: [1, 2, 3, 4],
      },
      timer: { PRE: 5000, EN: true, DN: false },
      control: { LEN: 10 },
      step: 3,
      name: "simrack",
      time: Date.parse(EPOCH) * 1000,
      timeSet: 86_400_000_000,
    });
    await expectValues(plc, {
      ...WRITTEN,
      ...WRITTEN_IN_STRUCTURES,
      "Motor1.Name": "Pump",
      "Motor1.Running": false,
    });
  });

  it("knows a Micro800 by its name", async () => {
    const plc = await startForTest("cip/micro800");
    expect(await tour("pycomm3_logix_tour.py", plc.port)).toMatchObject(ON_ANY);
    await expectValues(plc, WRITTEN);
  });
});

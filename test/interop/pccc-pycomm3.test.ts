import { expect, it } from "vitest";
import { expectValues, tour } from "../drivers/cip/tours.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

describeWith([PYTHON], "pycomm3 on pccc", () => {
  it.each([
    ["slc500", "1747-L552/C", { S2: 83 }],
    ["micrologix", "1766-L32BWA", { S2: 66, L19: 1 }],
  ])("lists the files of %s, and reads and writes them", async (profile, type, files) => {
    const plc = await startForTest(`pccc/${profile}`);
    await plc.setClock({ advance: 10_000 });
    expect(await tour("pycomm3_slc_tour.py", plc.port)).toMatchObject({
      type,
      files: { T4: 8, N7: 210, ST9: 101, N10: 256, N11: 244, A12: 4, ...files },
      values: [500, true, 2, "si", true],
      errors: [],
    });
    await expectValues(plc, { write_int: 8, write_float: 2.5, write_string: "even", "N7:202": 3 });
  });
});

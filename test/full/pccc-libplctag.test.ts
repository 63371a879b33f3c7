import { it } from "vitest";
import { connect } from "../../rack/index.ts";
import { LIBPLCTAG } from "../drivers/cip/libplctag.ts";
import { expectRoundTrips, expectValues } from "../drivers/cip/tours.ts";
import { launchReady } from "../support/cli.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

const WORDS = Array.from({ length: 100 }, (_, index) => index);

describeWith([PYTHON, LIBPLCTAG], "libplctag on pccc", () => {
  it.each([
    ["SLC500", "plc=slc500"],
    ["Micrologix", "plc=micrologix"],
    ["PLC/5", "plc=plc5"],
  ])("does on simrack ab-server --plc=%s what ab_server cannot", async (model, attributes) => {
    const files = ["N7[10]", "F8[10]", "ST9[2]", "N10[500]"].map((file) => `--tag=${file}`);
    const { ready } = await launchReady(["ab-server", `--plc=${model}`, ...files]);
    await expectRoundTrips(ready.port, attributes, [
      ["N7:1/3", "bool", true],
      ["F8:1", "float32", 1234.5],
      ["ST9:1", "string", "odd"],
      ["N10:300", "int16", WORDS],
    ]);
    await expectValues(connect(`http://127.0.0.1:${ready.adminPort}`), {
      "N7:1": 8,
      "F8:1": 1234.5,
      "ST9:1": "odd",
      "N10:399": 99,
    });
  });

  it("uses the typed commands", async () => {
    const plc = await startForTest("pccc/plc5");
    await expectRoundTrips(plc.port, "plc=lgxpccc&path=1,0", [
      ["N10:300", "int16", WORDS],
      ["F8:100", "float32", 1234.5],
    ]);
    await expectValues(plc, { "N10:399": 99, write_float: 1234.5 });
  });
});

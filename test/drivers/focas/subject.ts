import assert from "node:assert/strict";
import { join } from "node:path";
import { type Case, expectError, READ_PROBE } from "../../contract/rig.ts";
import { array } from "../../contract/standard.ts";
import { TOOLS } from "../../support/paths.ts";
import { pythonAdapter, type Subject } from "../subject.ts";

export const SHIM = join(TOOLS, "focas", "libfwlib32.so");

const NO_PMC_WRITE = "no call of pyfocas writes to the PMC";

/** The read fails, its reply ends in these bytes, and the next read works. */
function ownFault(name: string, settings: object, ending: string): Case {
  return {
    name,
    async run(rig) {
      await rig.connect();
      const id = await rig.arm({
        kind: name.split(":")[0],
        match: READ_PROBE,
        count: 1,
        ...settings,
      });
      expectError(await rig.read());
      assert.equal((await rig.entryHitBy(id)).reply.slice(-ending.length), ending);
      await rig.expectValue("int16");
    },
  };
}

export const subject: Subject = {
  tags: {
    bool: "G0.0",
    bool_array: { address: "G0.0", ...array("bool", 16, (i) => i % 3 === 0) },
    int16: "R200",
    int16_array: "R220",
    int16_big: "R2000",
    int32: "D300",
    int32_array: { address: "R1000", ...array("int32", 5, (i) => 100001 * (i + 1)) },
    int32_big: "R5000",
    float32_array: "#500",
    // A macro is read to nine digits.
    float64: { address: "#100", value: Number(Math.PI.toPrecision(9)) },
    float64_array: "#510",
    string: "program.name",
    ramp_int: "feed",
    ramp_float: "X.absolute",
    toggle: "G2.0",
    write_bool: "R110.0",
    write_int: "R100",
    write_float: "#101",
    write_array: { address: "R200", ...array("int16", 5, (i) => (i === 0 ? -12345 : 0)) },
    drop_socket: { address: "R9999", type: "uint8", value: 0 },
  },
  moving: {
    ramp_int: (t) => 500 * (Math.floor(t) % 4),
    // 1 mm/s in steps of 0.1 mm, with both 0 and 100 among them.
    ramp_float: (t) => (Math.round(t * 10) % 1001) / 10,
  },
  missing: { address: "R20000", type: "int16" },
  errorCode: "EW_PROT",
  cases: [
    ownFault(
      "detailed-error: a read is refused with two more words",
      { code: "EW_DATA", errNo: 2, errDtno: 7 },
      "0005000200070000",
    ),
    ownFault("reject: the whole frame is refused", { errNo: 1 }, "210300080000ffef00010000"),
    ownFault("overrun: more data than was asked for is not accepted", { bytes: 2 }, "0004cfc7eeee"),
  ],
  clients: [
    {
      name: "simrack's shim",
      version: "0.1.0",
      tier: "ci",
      command: [...pythonAdapter("focas/shim_adapter.py"), SHIM],
      needs: [SHIM],
    },
    {
      name: "pyfocas",
      version: "0.1.1",
      tier: "ci",
      command: pythonAdapter("focas/pyfocas_adapter.py"),
      cannotReach: {
        write_bool: NO_PMC_WRITE,
        write_int: NO_PMC_WRITE,
        write_array: NO_PMC_WRITE,
        string: "pyfocas does not read the program's name",
      },
    },
  ],
};

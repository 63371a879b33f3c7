// FANUC's own library as a client. It may not be redistributed, so its absence is always a skip.

import { resolve } from "node:path";
import { expect, it } from "vitest";
import { struct } from "../drivers/focas/library.ts";
import { connected, libraryCases, readFeed } from "../drivers/focas/library-cases.ts";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";

const path = process.env.SIMRACK_FWLIB && resolve(process.env.SIMRACK_FWLIB);

if (!path) it.skip("focas: set SIMRACK_FWLIB to the path of FANUC's libfwlib32 1.0.5");
else {
  describeWith([PYTHON], "focas through FANUC's libfwlib32", () => {
    libraryCases(path, () => true);

    it("switches to the second path", async () => {
      const [library] = await connected(path, "focas/31i-two-path");
      const [system, feed] = [struct(18), struct(8)];
      expect(await library.call("cnc_setpath", 3)).toBe(11);
      expect(await library.call("cnc_setpath", 2)).toBe(0);
      expect(await library.call("cnc_sysinfo", system)).toBe(0);
      expect(await library.call("cnc_actf", feed)).toBe(0);
      expect([system.toString("latin1", 4, 8), feed.readInt32LE(4)]).toEqual(["31 T", 240]);
    });

    it("gives the words of a detailed-error", async () => {
      const [library, cnc] = await connected(path);
      const [ofCnc, ofPmc] = [struct(4), struct(4)];
      await cnc.addFault({ kind: "detailed-error", code: "EW_DATA", errNo: 2, errDtno: 7 });
      expect(await readFeed(library)).toBe(5);
      expect(await library.call("cnc_getdtailerr", ofCnc)).toBe(0);
      expect(await library.call("pmc_rdpmcrng", 5, 0, 0, 0, 9, struct(9))).toBe(5);
      expect(await library.call("pmc_getdtailerr", ofPmc)).toBe(0);
      expect([ofCnc, ofPmc]).toEqual([struct("h:2", "h:7"), struct("h:2", "h:7")]);
    });

    it("writes past the length that it was given under an overrun", async () => {
      const [library, cnc] = await connected(path);
      const out = struct(32);
      await cnc.addFault({ kind: "overrun", bytes: 4 });
      expect(await library.call("pmc_rdpmcrng", 5, 0, 200, 200, 9, out)).toBe(0);
      expect(out.toString("hex", 8, 14)).toBe("c7eeeeeeee00");
    });
  });
}

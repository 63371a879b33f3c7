import * as z from "zod";
import { parseErrorCode } from "../../../core/faults/error-codes.ts";
import { faultKind } from "../../../core/faults/fault-kind.ts";
import { error } from "../../../core/faults/kinds/error.ts";
import { DETAILS_AT, replyBlocks, STATUS_AT } from "../frame.ts";

export const detailWords = {
  errNo: z.int().min(-0x8000).max(0x7fff).default(0).describe("The first word of cnc_getdtailerr"),
  errDtno: z.int().min(-0x8000).max(0x7fff).default(0).describe("The second"),
};

export const detailedError = faultKind({
  name: "detailed-error",
  description: "As error, with the two words that cnc_getdtailerr and pmc_getdtailerr give",
  settings: { ...error.settings, ...detailWords },
  needs: ["requests"],
  check: error.check,
  arm(settings, fault) {
    const code = parseErrorCode(fault.errors, settings.code ?? fault.errors.badQuality);
    return {
      ...error.arm(settings, fault),
      after({ bytes }) {
        for (const at of replyBlocks(bytes)) {
          if (bytes.readInt16BE(at + STATUS_AT) !== code) continue;
          bytes.writeInt16BE(settings.errNo, at + DETAILS_AT);
          bytes.writeInt16BE(settings.errDtno, at + DETAILS_AT + 2);
        }
      },
    };
  },
});

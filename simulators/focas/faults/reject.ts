import { ByteWriter } from "../../../core/bytes/writer.ts";
import { parseErrorCode } from "../../../core/faults/error-codes.ts";
import { faultKind } from "../../../core/faults/fault-kind.ts";
import { error } from "../../../core/faults/kinds/error.ts";
import { EW_PROTOCOL } from "../codes.ts";
import { HEADER_BYTES, KIND_AT, VERSION_AT, writeRejection } from "../frame.ts";
import { detailWords } from "./detailed-error.ts";

export const reject = faultKind({
  name: "reject",
  description: "A rejection of the whole frame, with EW_PROTOCOL unless a code is given",
  settings: { ...error.settings, ...detailWords },
  needs: ["requests"],
  check: error.check,
  arm({ code: given = EW_PROTOCOL, errNo, errDtno }, fault) {
    const code = parseErrorCode(fault.errors, given);
    return {
      before(exchange) {
        exchange.wholeError ??= code;
        exchange.refuse(exchange.operation.items, code);
      },
      after(reply) {
        const { bytes } = reply;
        if (bytes.length < HEADER_BYTES) return;
        const out = new ByteWriter();
        const [version, kind] = [bytes.readUInt16BE(VERSION_AT), bytes.readUInt8(KIND_AT)];
        writeRejection(out, version, kind, code, [errNo, errDtno]);
        reply.bytes = out.takeFrom(0);
      },
    };
  },
});

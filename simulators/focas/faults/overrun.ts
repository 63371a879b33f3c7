import * as z from "zod";
import { faultKind } from "../../../core/faults/fault-kind.ts";
import { DATA_LENGTH_AT, LENGTH_AT, replyBlocks } from "../frame.ts";

/** Easy to recognise in a caller's memory. */
const FILLER = 0xee;

export const overrun = faultKind({
  name: "overrun",
  description: "A sound frame whose last block has more data than was asked for",
  settings: { bytes: z.int().min(1).max(1024).default(8).describe("How much more") },
  needs: ["requests"],
  only: "read",
  arm: ({ bytes: extra }) => ({
    after(reply) {
      const last = replyBlocks(reply.bytes).at(-1);
      if (last === undefined) return;
      const bytes = Buffer.concat([reply.bytes, Buffer.alloc(extra, FILLER)]);
      for (const at of [LENGTH_AT, last, last + DATA_LENGTH_AT]) {
        bytes.writeUInt16BE((bytes.readUInt16BE(at) + extra) & 0xffff, at);
      }
      reply.bytes = bytes;
    },
  }),
});

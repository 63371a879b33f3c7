// Settings that several kinds of fault share.

import * as z from "zod";

export const apply = z
  .boolean()
  .default(false)
  .describe("Carry the request out, so that only its reply is lost");

export const position = z.int().describe("A byte offset, negative from the end");

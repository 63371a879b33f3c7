import { CASES, flaw, LIBPLCTAG_DEFECTS, NO_ERROR, WRONG_VALUE } from "../cip/defects.ts";
import type { Defect } from "../defects.ts";

const SHORT_STRINGS = [
  "string",
  "string_array",
  "string_empty",
  "string_nul",
  "string_utf8",
  "write_string",
];

export const PCCC_DEFECTS: Defect[] = [
  ...flaw(
    "nodepccc",
    "0.1.17",
    "nodePCCC.js decodes a string as ascii, which drops each byte's top bit",
    [["reads string_utf8", /GrC</]],
  ),
  ...flaw(
    "nodepccc",
    "0.1.17",
    "onResponse takes each TCP chunk for a whole reply, and keeps no part of one",
    [
      [CASES.throttle, /BAD 255/],
      [CASES.split, /BAD 255/],
    ],
  ),
  ...flaw(
    "nodepccc",
    "0.1.17",
    "On a FIN, connectionCleanup clears the timeouts of whatever is pending and calls none of its callbacks",
    [
      ["close: the connection ends in place of a reply", /hung in read/],
      [CASES.limit, /hung in connect/],
    ],
  ),
  ...flaw(
    "nodepccc",
    "0.1.17",
    "packetTimeout connects again when registration times out, and never calls the callback",
    [[CASES.deaf, /hung in connect/]],
  ),
  ...flaw(
    "pycomm3",
    "1.2.14",
    "PCCC_STRING._decode in cip/pccc.py reads the length and ignores it, so every string has 82 characters",
    SHORT_STRINGS.map((tag) => [`reads ${tag}`, /\\x00\\x00/]),
  ),
  ...flaw(
    "pycomm3",
    "1.2.14",
    "PCCC_STRING._encode swaps characters in pairs, and fails on an odd length",
    [["writes write_string", /Failed to create a writeable value/]],
  ),
  ...flaw(
    "pycomm3",
    "1.2.14",
    "Socket.receive returns all that recv gave, whatever the header's length, and SLCDriver turns the surplus into values",
    [[CASES.pad, WRONG_VALUE]],
  ),
  ...flaw(
    "pycomm3",
    "1.2.14",
    "SLCDriver._read_tag checks a reply's status, and not its transaction number",
    [[CASES.wrongId, NO_ERROR]],
  ),
  ...LIBPLCTAG_DEFECTS,
];

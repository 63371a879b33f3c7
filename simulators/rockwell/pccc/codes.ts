// The numbers of PCCC.

import type { Op } from "../../../core/operation.ts";
import { SESSION_OPERATIONS, SESSION_STATUSES } from "../enip/codes.ts";

export const PCCC_CLASS = 0x67;
export const EXECUTE_PCCC = 0x4b;
export const REPLY_FLAG = 0x40;

// A function is its command byte, then its function byte.
export const ECHO = 0x0600;
export const DIAGNOSTIC_STATUS = 0x0603;
export const WORD_RANGE_WRITE = 0x0f00;
export const WORD_RANGE_READ = 0x0f01;
export const READ_MODIFY_WRITE = 0x0f26;
export const TYPED_WRITE = 0x0f67;
export const TYPED_READ = 0x0f68;
export const LOGICAL_READ_2 = 0x0fa1;
export const LOGICAL_READ_3 = 0x0fa2;
export const LOGICAL_WRITE_2 = 0x0fa9;
export const LOGICAL_WRITE_3 = 0x0faa;
export const MASKED_WRITE = 0x0fab;

export const FUNCTIONS: Readonly<Record<number, { name: string; op?: Op }>> = {
  [ECHO]: { name: "echo" },
  [DIAGNOSTIC_STATUS]: { name: "diagnostic-status" },
  [WORD_RANGE_WRITE]: { name: "word-range-write", op: "write" },
  [WORD_RANGE_READ]: { name: "word-range-read", op: "read" },
  [READ_MODIFY_WRITE]: { name: "read-modify-write", op: "write" },
  [TYPED_WRITE]: { name: "typed-write", op: "write" },
  [TYPED_READ]: { name: "typed-read", op: "read" },
  [LOGICAL_READ_2]: { name: "logical-read", op: "read" },
  [LOGICAL_READ_3]: { name: "logical-read", op: "read" },
  [LOGICAL_WRITE_2]: { name: "logical-write", op: "write" },
  [LOGICAL_WRITE_3]: { name: "logical-write", op: "write" },
  [MASKED_WRITE]: { name: "masked-write", op: "write" },
};
export const READ_DIRECTORY = { name: "read-directory", op: "browse" } as const;

export const FUNCTION_NAMES = [
  ...new Set([...Object.values(FUNCTIONS), READ_DIRECTORY].map(({ name }) => name)),
];

export const OPERATIONS: Readonly<Record<string, readonly Op[]>> = {
  ...SESSION_OPERATIONS,
  ...Object.fromEntries(
    [...Object.values(FUNCTIONS), READ_DIRECTORY].map(({ name, op }) => [name, op ? [op] : []]),
  ),
};

/** STS, or F0 and then EXT STS. */
export type Status = number;

export const OK = 0x00;
export const ILLEGAL_COMMAND = 0x10;
export const HOST_PROBLEM = 0x20;
export const EXTENDED = 0xf0;
export const TOO_FEW_LEVELS = 0xf002;
export const TOO_MANY_LEVELS = 0xf003;
export const UNUSABLE_ADDRESS = 0xf006;
export const TOO_LARGE = 0xf009;
export const PAST_END = 0xf00a;
export const ACCESS_DENIED = 0xf00b;
export const BAD_TYPE = 0xf011;
export const BAD_PARAMETER = 0xf012;

export const STATUSES = {
  ...SESSION_STATUSES,
  "illegal-command": ILLEGAL_COMMAND,
  "host-problem": HOST_PROBLEM,
  "host-absent": 0x30,
  "hardware-fault": 0x40,
  "addressing-problem": 0x50,
  protected: 0x60,
  "program-mode": 0x70,
  "no-buffer": 0x90,
  downloading: 0xb0,
  "too-few-levels": TOO_FEW_LEVELS,
  "too-many-levels": TOO_MANY_LEVELS,
  "unusable-address": UNUSABLE_ADDRESS,
  "too-large": TOO_LARGE,
  "past-end": PAST_END,
  "access-denied": ACCESS_DENIED,
  "bad-type": BAD_TYPE,
  "bad-parameter": BAD_PARAMETER,
};

/** A processor's own statuses have a low nibble of 0. Any other code is one of CIP's. */
export function isPcccStatus(code: number): boolean {
  return code >>> 8 === EXTENDED || (code & 0xff0f) === 0;
}

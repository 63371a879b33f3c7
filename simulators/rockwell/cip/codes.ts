// The numbers that Logix adds to CIP.

import type { Op } from "../../../core/operation.ts";
import * as enip from "../enip/codes.ts";

export const PROGRAM_NAME_CLASS = 0x64;
export const SYMBOL_CLASS = 0x6b;
export const TEMPLATE_CLASS = 0x6c;
export const CLOCK_CLASS = 0x8b;

export const READ_TAG = 0x4c;
export const WRITE_TAG = 0x4d;
export const READ_MODIFY_WRITE = 0x4e;
export const READ_FRAGMENT = 0x52;
export const WRITE_FRAGMENT = 0x53;
export const LIST_TAGS = 0x55;
export const READ_TEMPLATE = 0x4c;

export const TAG_SERVICES: Readonly<Record<number, { name: string; op: Op }>> = {
  [READ_TAG]: { name: "read-tag", op: "read" },
  [READ_FRAGMENT]: { name: "read-tag-fragmented", op: "read" },
  [WRITE_TAG]: { name: "write-tag", op: "write" },
  [WRITE_FRAGMENT]: { name: "write-tag-fragmented", op: "write" },
  [READ_MODIFY_WRITE]: { name: "read-modify-write-tag", op: "write" },
};

export const OPERATIONS: Readonly<Record<string, readonly Op[]>> = {
  ...enip.SESSION_OPERATIONS,
  ...Object.fromEntries(Object.values(TAG_SERVICES).map(({ name, op }) => [name, [op]])),
  "list-tags": ["browse"],
  "get-template": ["browse"],
  "read-template": ["browse"],
};

export const STATUSES = {
  ...enip.SESSION_STATUSES,
  "partial-transfer": enip.PARTIAL_TRANSFER,
  "privilege-violation": enip.PRIVILEGE_VIOLATION,
  "device-state-conflict": 0x10,
  "offset-past-end": enip.OFFSET_PAST_END,
  "count-past-end": enip.COUNT_PAST_END,
  "type-mismatch": enip.TYPE_MISMATCH,
  "safety-locked": enip.SAFETY_LOCKED,
};

export const BOOL = 0xc1;
export const DWORD = 0xd3;
export const SHORT_STRING = 0xda;
/** A structure's handle follows this. */
export const STRUCTURE = 0x02a0;

/** Each atomic type's code, by its name in Logix and in a profile. */
export const ATOMS: readonly [code: number, logixName: string, stored: string][] = [
  [0xc2, "SINT", "int8"],
  [0xc3, "INT", "int16"],
  [0xc4, "DINT", "int32"],
  [0xc5, "LINT", "int64"],
  [0xc6, "USINT", "uint8"],
  [0xc7, "UINT", "uint16"],
  [0xc8, "UDINT", "uint32"],
  [0xc9, "ULINT", "uint64"],
  [0xca, "REAL", "float32"],
  [0xcb, "LREAL", "float64"],
  [0xd1, "BYTE", "uint8"],
  [0xd2, "WORD", "uint16"],
  [DWORD, "DWORD", "uint32"],
  [0xd4, "LWORD", "uint64"],
];

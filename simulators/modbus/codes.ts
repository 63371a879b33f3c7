import type { Op } from "../../core/operation.ts";

export const MAX_PDU_BYTES = 253;
export const EXCEPTION_FLAG = 0x80;
export const BROADCAST_UNIT = 0;

export const READ_COILS = 1;
export const READ_DISCRETE_INPUTS = 2;
export const READ_HOLDING_REGISTERS = 3;
export const READ_INPUT_REGISTERS = 4;
export const WRITE_SINGLE_COIL = 5;
export const WRITE_SINGLE_REGISTER = 6;
export const READ_EXCEPTION_STATUS = 7;
export const DIAGNOSTICS = 8;
export const GET_COMM_EVENT_COUNTER = 11;
export const GET_COMM_EVENT_LOG = 12;
export const WRITE_MULTIPLE_COILS = 15;
export const WRITE_MULTIPLE_REGISTERS = 16;
export const REPORT_SERVER_ID = 17;
export const READ_FILE_RECORD = 20;
export const WRITE_FILE_RECORD = 21;
export const MASK_WRITE_REGISTER = 22;
export const READ_WRITE_MULTIPLE_REGISTERS = 23;
export const READ_FIFO_QUEUE = 24;
export const ENCAPSULATED_INTERFACE = 43;

/** Each function's name in the specification, and what it does to the data. */
export const FUNCTIONS: ReadonlyMap<number, { name: string; ops: readonly Op[] }> = new Map([
  [READ_COILS, { name: "read-coils", ops: ["read"] }],
  [READ_DISCRETE_INPUTS, { name: "read-discrete-inputs", ops: ["read"] }],
  [READ_HOLDING_REGISTERS, { name: "read-holding-registers", ops: ["read"] }],
  [READ_INPUT_REGISTERS, { name: "read-input-registers", ops: ["read"] }],
  [WRITE_SINGLE_COIL, { name: "write-single-coil", ops: ["write"] }],
  [WRITE_SINGLE_REGISTER, { name: "write-single-register", ops: ["write"] }],
  [READ_EXCEPTION_STATUS, { name: "read-exception-status", ops: [] }],
  [DIAGNOSTICS, { name: "diagnostics", ops: [] }],
  [GET_COMM_EVENT_COUNTER, { name: "get-comm-event-counter", ops: [] }],
  [GET_COMM_EVENT_LOG, { name: "get-comm-event-log", ops: [] }],
  [WRITE_MULTIPLE_COILS, { name: "write-multiple-coils", ops: ["write"] }],
  [WRITE_MULTIPLE_REGISTERS, { name: "write-multiple-registers", ops: ["write"] }],
  [REPORT_SERVER_ID, { name: "report-server-id", ops: [] }],
  [READ_FILE_RECORD, { name: "read-file-record", ops: ["read"] }],
  [WRITE_FILE_RECORD, { name: "write-file-record", ops: ["write"] }],
  [MASK_WRITE_REGISTER, { name: "mask-write-register", ops: ["write"] }],
  [
    READ_WRITE_MULTIPLE_REGISTERS,
    { name: "read-write-multiple-registers", ops: ["read", "write"] },
  ],
  [READ_FIFO_QUEUE, { name: "read-fifo-queue", ops: ["read"] }],
  [ENCAPSULATED_INTERFACE, { name: "read-device-identification", ops: [] }],
]);

export const UNKNOWN_FUNCTION = "unknown-function";

/** What a function handler returns: OK, NO_REPLY or an exception code. */
export type Outcome = number;

export const OK = 0;
export const NO_REPLY = -1;
export const ILLEGAL_FUNCTION = 1;
export const ILLEGAL_DATA_ADDRESS = 2;
export const ILLEGAL_DATA_VALUE = 3;
export const SERVER_DEVICE_FAILURE = 4;
export const ACKNOWLEDGE = 5;
export const SERVER_DEVICE_BUSY = 6;
export const NEGATIVE_ACKNOWLEDGE = 7;
export const GATEWAY_PATH_UNAVAILABLE = 0x0a;
export const GATEWAY_TARGET_FAILED = 0x0b;

export const EXCEPTIONS = {
  "illegal-function": ILLEGAL_FUNCTION,
  "illegal-data-address": ILLEGAL_DATA_ADDRESS,
  "illegal-data-value": ILLEGAL_DATA_VALUE,
  "server-device-failure": SERVER_DEVICE_FAILURE,
  acknowledge: ACKNOWLEDGE,
  "server-device-busy": SERVER_DEVICE_BUSY,
  "negative-acknowledge": NEGATIVE_ACKNOWLEDGE,
  "memory-parity-error": 8,
  "gateway-path-unavailable": GATEWAY_PATH_UNAVAILABLE,
  "gateway-target-failed": GATEWAY_TARGET_FAILED,
};

import type { Op } from "../../core/operation.ts";
import type { Injected } from "../../core/wire.ts";
import type { Service } from "./settings.ts";

export const PROTOCOL_ID = 0x32;

export const JOB = 1;
export const ACK = 2;
export const ACK_DATA = 3;
export const USER_DATA = 7;

export const HEADER_BYTES = 10;
/** An acknowledgement's header ends with an error code. */
export const ACK_HEADER_BYTES = 12;
/** The least that leaves a user-data reply room for its data. */
export const LEAST_PDU_BYTES = 64;

export const READ_VAR = 0x04;
export const WRITE_VAR = 0x05;
export const START_UPLOAD = 0x1d;
export const PLC_CONTROL = 0x28;
export const PLC_STOP = 0x29;
export const SETUP_COMMUNICATION = 0xf0;

export const JOBS: ReadonlyMap<number, OperationName> = new Map([
  [READ_VAR, "read-var"],
  [WRITE_VAR, "write-var"],
  [START_UPLOAD, "start-upload"],
  [PLC_CONTROL, "plc-control"],
  [PLC_STOP, "plc-stop"],
  [SETUP_COMMUNICATION, "setup-communication"],
] as const);

// A user-data function is its group, then its subfunction.
export const CYCLIC_READ = 0x201;
export const CYCLIC_UNSUBSCRIBE = 0x204;
export const CYCLIC_ON_CHANGE = 0x205;
export const CYCLIC_MODIFY = 0x207;
export const COUNT_BLOCKS = 0x301;
export const LIST_BLOCKS = 0x302;
export const BLOCK_INFO = 0x303;
export const READ_SZL = 0x401;
export const SUBSCRIBE_MESSAGES = 0x402;
export const ENTER_PASSWORD = 0x501;
export const CLEAR_PASSWORD = 0x502;
export const READ_CLOCK = 0x701;
export const SET_CLOCK = 0x702;

export const USER_FUNCTIONS: ReadonlyMap<number, { name: OperationName; service: Service }> =
  new Map([
    [CYCLIC_READ, { name: "cyclic-read", service: "cyclic" }],
    [CYCLIC_UNSUBSCRIBE, { name: "cyclic-unsubscribe", service: "cyclic" }],
    [CYCLIC_ON_CHANGE, { name: "cyclic-on-change", service: "cyclic" }],
    [CYCLIC_MODIFY, { name: "cyclic-modify", service: "cyclic" }],
    [COUNT_BLOCKS, { name: "count-blocks", service: "blocks" }],
    [LIST_BLOCKS, { name: "list-blocks", service: "blocks" }],
    [BLOCK_INFO, { name: "block-info", service: "blocks" }],
    [READ_SZL, { name: "read-szl", service: "szl" }],
    [SUBSCRIBE_MESSAGES, { name: "subscribe-messages", service: "messages" }],
    [ENTER_PASSWORD, { name: "enter-password", service: "password" }],
    [CLEAR_PASSWORD, { name: "clear-password", service: "password" }],
    [READ_CLOCK, { name: "read-clock", service: "clock" }],
    [SET_CLOCK, { name: "set-clock", service: "clock" }],
  ] as const);

/** The name of each frame in faults and the journal, and what it does to the data. */
export const OPERATIONS = {
  connect: [],
  disconnect: [],
  fragment: [],
  "setup-communication": [],
  "read-var": ["read"],
  "write-var": ["write"],
  "start-upload": [],
  "plc-control": [],
  "plc-stop": [],
  "cyclic-read": ["subscribe"],
  "cyclic-on-change": ["subscribe"],
  "cyclic-modify": ["subscribe"],
  "cyclic-unsubscribe": [],
  "cyclic-push": [],
  "count-blocks": ["browse"],
  "list-blocks": ["browse"],
  "block-info": ["browse"],
  "read-szl": [],
  "subscribe-messages": ["subscribe"],
  "mode-push": [],
  "enter-password": ["login"],
  "clear-password": [],
  "read-clock": [],
  "set-clock": [],
  "unknown-function": [],
} as const satisfies Record<string, readonly Op[]>;
export type OperationName = keyof typeof OPERATIONS;

// One byte: the code of an item.
export const SUCCESS = 0xff;
export const UNCHANGED = 0xfe;
export const HARDWARE_FAULT = 0x01;
export const ACCESS_DENIED = 0x03;
export const INVALID_ADDRESS = 0x05;
export const TYPE_NOT_SUPPORTED = 0x06;
export const TYPE_INCONSISTENT = 0x07;
export const OBJECT_MISSING = 0x0a;

/** What a handler of a whole request returns: OK, or a code of two bytes. */
export type Outcome = number;

export const OK = 0;
export const NOT_SUPPORTED = 0x8104;
export const TOO_MANY_JOBS = 0x8304;
export const WRONG_MODE = 0x8402;
export const PDU_TOO_LARGE = 0x8500;
export const BLOCK_MISSING = 0xd209;
export const UPLOAD_REFUSED = 0xd20c;
export const NO_BLOCKS = 0xd20e;
export const PROTECTED = 0xd241;
export const SZL_UNAVAILABLE = 0xd402;
export const WRONG_PASSWORD = 0xd602;
export const NOT_LOGGED_IN = 0xd604;
export const NO_PASSWORD_SET = 0xd605;
export const CYCLIC_JOB_MISSING = 0xd802;
export const INVALID_INTERVAL = 0xd804;
export const TOO_MANY_CYCLIC_JOBS = 0xd805;
export const INVALID_TIME = 0xdc01;

export const ITEM_ERRORS = {
  "hardware-fault": HARDWARE_FAULT,
  "access-denied": ACCESS_DENIED,
  "invalid-address": INVALID_ADDRESS,
  "type-not-supported": TYPE_NOT_SUPPORTED,
  "type-inconsistent": TYPE_INCONSISTENT,
  "object-missing": OBJECT_MISSING,
};

export const ERRORS = {
  ...ITEM_ERRORS,
  "not-supported": NOT_SUPPORTED,
  "too-many-jobs": TOO_MANY_JOBS,
  "wrong-mode": WRONG_MODE,
  "pdu-too-large": PDU_TOO_LARGE,
  "block-missing": BLOCK_MISSING,
  "upload-refused": UPLOAD_REFUSED,
  "no-blocks": NO_BLOCKS,
  protected: PROTECTED,
  "szl-unavailable": SZL_UNAVAILABLE,
  "wrong-password": WRONG_PASSWORD,
  "not-logged-in": NOT_LOGGED_IN,
  "no-password-set": NO_PASSWORD_SET,
  "cyclic-job-missing": CYCLIC_JOB_MISSING,
  "invalid-interval": INVALID_INTERVAL,
  "too-many-cyclic-jobs": TOO_MANY_CYCLIC_JOBS,
  "invalid-time": INVALID_TIME,
};

/** An injected code of two bytes fits no item, so it refuses the whole request. */
export function requestError({ whole, items }: Injected): number | undefined {
  return [whole, ...items].find((code) => code !== undefined && code > 0xff);
}

// How a piece of data is sent. The first three count their length in bits, and the rest in bytes.
export const AS_BIT = 0x03;
export const AS_BYTES = 0x04;
export const AS_INTEGER = 0x05;
export const AS_REAL = 0x07;
export const AS_OCTETS = 0x09;

export function dataBytes(transport: number, length: number): number {
  return transport >= AS_BIT && transport <= AS_INTEGER ? (length + 7) >>> 3 : length;
}

import type { Op } from "../../core/operation.ts";

/** The most data in one request or reply. */
export const MAX_DATA_BYTES = 8 * 2 ** 20;
export const SYSTEM_SERVICE_PORT = 10_000;

// The kinds of AMS/TCP frame. All but the first are for a client's local router.
export const AMS_PACKET = 0;
export const CLOSE_PORT = 0x0001;
export const OPEN_PORT = 0x1000;
export const LOCAL_NET_ID = 0x1002;

export const READ_DEVICE_INFO = 1;
export const READ = 2;
export const WRITE = 3;
export const READ_STATE = 4;
export const WRITE_CONTROL = 5;
export const ADD_NOTIFICATION = 6;
export const DELETE_NOTIFICATION = 7;
export const NOTIFICATION = 8;
export const READ_WRITE = 9;

export const STATE_RESET = 2;
export const STATE_RUN = 5;
export const STATE_STOP = 6;
export const STATE_CONFIG = 15;
export const STATE_RECONFIG = 16;

// Index groups. An area's group is followed by those for its bits and its size.
export const MEMORY_AREA = 0x4020;
export const RETAIN_AREA = 0x4030;
export const DATA_AREA = 0x4040;
export const INPUT_AREA = 0xf020;
export const OUTPUT_AREA = 0xf030;
export const AREA_BITS = 1;
export const AREA_SIZE = 5;
export const SYSTEM_STATE = 240;
export const TASK_DATA = 0x2000;
export const HANDLE_BY_NAME = 0xf003;
export const VALUE_BY_NAME = 0xf004;
export const VALUE_BY_HANDLE = 0xf005;
export const RELEASE_HANDLE = 0xf006;
export const ADDRESS_BY_NAME = 0xf007;
export const SYMBOL_VERSION = 0xf008;
export const SYMBOL_BY_NAME = 0xf009;
export const SYMBOL_UPLOAD = 0xf00b;
export const SYMBOL_UPLOAD_SIZE = 0xf00c;
export const TYPE_UPLOAD = 0xf00e;
export const UPLOAD_INFO = 0xf00f;
export const TYPE_BY_NAME = 0xf011;
export const THROUGH_POINTER = 0xf014;
export const THROUGH_REFERENCE = 0xf016;
export const BIT_THROUGH_POINTER = 0xf01a;
export const BIT_THROUGH_REFERENCE = 0xf01b;
export const SUM_READ = 0xf080;
export const SUM_WRITE = 0xf081;
export const SUM_READ_WRITE = 0xf082;
export const SUM_READ_SLOTTED = 0xf083;
export const SUM_READ_PACKED = 0xf084;
export const SUM_ADD_NOTIFICATION = 0xf085;
export const SUM_DELETE_NOTIFICATION = 0xf086;
export const DEVICE_STATE = 0xf100;

/** What a service returns: OK or an error code. */
export type Result = number;

export const OK = 0;
export const PORT_NOT_FOUND = 0x6;
export const MACHINE_NOT_FOUND = 0x7;
/** Codes below this are the router's, and travel in the AMS header. */
export const DEVICE_ERROR = 0x700;
export const NOT_SUPPORTED = 0x701;
export const INVALID_GROUP = 0x702;
export const INVALID_OFFSET = 0x703;
export const INVALID_ACCESS = 0x704;
export const INVALID_SIZE = 0x705;
export const NOT_READY = 0x707;
export const NO_MEMORY = 0x70a;
export const INVALID_PARAMETER = 0x70b;
export const SYMBOL_NOT_FOUND = 0x710;
export const SYMBOL_VERSION_INVALID = 0x711;
export const MODE_NOT_SUPPORTED = 0x713;
export const INVALID_NOTIFICATION = 0x714;
export const NO_MORE_HANDLES = 0x716;
export const WATCH_TOO_LARGE = 0x717;
export const INVALID_ARRAY_INDEX = 0x721;

export const ERRORS = {
  "port-not-found": PORT_NOT_FOUND,
  "machine-not-found": MACHINE_NOT_FOUND,
  "port-disabled": 0x12,
  "mailbox-full": 0x502,
  "device-error": DEVICE_ERROR,
  "not-supported": NOT_SUPPORTED,
  "invalid-group": INVALID_GROUP,
  "invalid-offset": INVALID_OFFSET,
  "invalid-access": INVALID_ACCESS,
  "invalid-size": INVALID_SIZE,
  "invalid-data": 0x706,
  "not-ready": NOT_READY,
  busy: 0x708,
  "no-memory": NO_MEMORY,
  "invalid-parameter": INVALID_PARAMETER,
  "symbol-not-found": SYMBOL_NOT_FOUND,
  "symbol-version-invalid": SYMBOL_VERSION_INVALID,
  "invalid-state": 0x712,
  "mode-not-supported": MODE_NOT_SUPPORTED,
  "invalid-notification": INVALID_NOTIFICATION,
  "unknown-client": 0x715,
  "no-more-handles": NO_MORE_HANDLES,
  "watch-too-large": WATCH_TOO_LARGE,
  "invalid-array-index": INVALID_ARRAY_INDEX,
  "symbol-not-active": 0x722,
  "access-denied": 0x723,
  "no-licence": 0x724,
};

/** Each request's name, and what it can do. Reading a state or a table is no `read` of a tag. */
export const OPERATIONS = {
  "read-by-address": ["read"],
  "read-by-handle": ["read"],
  "read-by-name": ["read"],
  "write-by-address": ["write"],
  "write-by-handle": ["write"],
  "get-handle": ["browse"],
  "release-handle": [],
  "symbol-info": ["browse"],
  "type-info": ["browse"],
  upload: ["browse"],
  "call-method": [],
  "sum-read": ["read"],
  "sum-write": ["write"],
  "sum-read-write": ["read", "browse"],
  "add-notification": ["subscribe"],
  "delete-notification": [],
  "sum-add-notification": ["subscribe"],
  "sum-delete-notification": [],
  notification: [],
  "read-device-info": [],
  "read-state": [],
  "read-symbol-version": [],
  "write-control": [],
  "open-port": [],
  "close-port": [],
  "local-net-id": [],
  identify: [],
  "add-route": ["login"],
  "delete-route": [],
  "unknown-request": [],
} as const satisfies Record<string, readonly Op[]>;

export type OperationName = keyof typeof OPERATIONS;

export function isSum(group: number): boolean {
  return group >= SUM_READ && group <= SUM_DELETE_NOTIFICATION;
}

// The numbers of EtherNet/IP and CIP.

import type { Op } from "../../../core/operation.ts";

export const NOP = 0x00;
export const LIST_SERVICES = 0x04;
export const LIST_IDENTITY = 0x63;
export const LIST_INTERFACES = 0x64;
export const REGISTER_SESSION = 0x65;
export const UNREGISTER_SESSION = 0x66;
export const SEND_RR_DATA = 0x6f;
export const SEND_UNIT_DATA = 0x70;

export const COMMAND_NAMES: Readonly<Record<number, string>> = {
  [NOP]: "nop",
  [LIST_SERVICES]: "list-services",
  [LIST_IDENTITY]: "list-identity",
  [LIST_INTERFACES]: "list-interfaces",
  [REGISTER_SESSION]: "register-session",
  [UNREGISTER_SESSION]: "unregister-session",
};

// In the encapsulation header.
export const UNKNOWN_COMMAND = 0x01;
export const BAD_DATA = 0x03;
export const BAD_SESSION = 0x64;
export const BAD_LENGTH = 0x65;
export const BAD_VERSION = 0x69;

export const IDENTITY_CLASS = 0x01;
export const ROUTER_CLASS = 0x02;
export const CONNECTION_MANAGER_CLASS = 0x06;

export const GET_ATTRIBUTES_ALL = 0x01;
export const GET_ATTRIBUTE_LIST = 0x03;
export const SET_ATTRIBUTE_LIST = 0x04;
export const MULTIPLE_SERVICE = 0x0a;
export const GET_ATTRIBUTE_SINGLE = 0x0e;
export const SET_ATTRIBUTE_SINGLE = 0x10;
export const FORWARD_CLOSE = 0x4e;
export const UNCONNECTED_SEND = 0x52;
export const FORWARD_OPEN = 0x54;
export const LARGE_FORWARD_OPEN = 0x5b;
export const REPLY_FLAG = 0x80;

export const COMMON_SERVICE_NAMES: Readonly<Record<number, string>> = {
  [GET_ATTRIBUTES_ALL]: "get-attributes-all",
  [GET_ATTRIBUTE_LIST]: "get-attribute-list",
  [SET_ATTRIBUTE_LIST]: "set-attribute-list",
  [MULTIPLE_SERVICE]: "multiple-service",
  [GET_ATTRIBUTE_SINGLE]: "get-attribute-single",
  [SET_ATTRIBUTE_SINGLE]: "set-attribute-single",
};

export const CONNECTION_SERVICE_NAMES: Readonly<Record<number, string>> = {
  [FORWARD_OPEN]: "forward-open",
  [LARGE_FORWARD_OPEN]: "forward-open",
  [FORWARD_CLOSE]: "forward-close",
};

export const UNKNOWN_REQUEST = "unknown-request";

export const SESSION_OPERATIONS: Readonly<Record<string, readonly Op[]>> = Object.fromEntries(
  [COMMAND_NAMES, COMMON_SERVICE_NAMES, CONNECTION_SERVICE_NAMES, [UNKNOWN_REQUEST]]
    .flatMap((names) => Object.values(names))
    .map((name) => [name, []]),
);

/** A general status up to FF. Above that, an extended status, which implies its general one. */
export type Status = number;

export const OK = 0x00;
export const PATH_SEGMENT_ERROR = 0x04;
export const PATH_DESTINATION_UNKNOWN = 0x05;
export const PARTIAL_TRANSFER = 0x06;
export const SERVICE_NOT_SUPPORTED = 0x08;
export const INVALID_ATTRIBUTE_VALUE = 0x09;
export const ATTRIBUTE_LIST_ERROR = 0x0a;
export const ATTRIBUTE_NOT_SETTABLE = 0x0e;
export const PRIVILEGE_VIOLATION = 0x0f;
export const REPLY_TOO_LARGE = 0x11;
export const NOT_ENOUGH_DATA = 0x13;
export const ATTRIBUTE_NOT_SUPPORTED = 0x14;
export const TOO_MUCH_DATA = 0x15;
export const EMBEDDED_SERVICE_ERROR = 0x1e;
export const INVALID_PARAMETER = 0x20;
export const PATH_SIZE_INVALID = 0x26;
export const DUPLICATE_CONNECTION = 0x0100;
export const TRANSPORT_NOT_SUPPORTED = 0x0103;
export const CONNECTION_NOT_FOUND = 0x0107;
export const INVALID_CONNECTION_SIZE = 0x0109;
export const RPI_NOT_SUPPORTED = 0x0111;
export const OUT_OF_CONNECTIONS = 0x0113;
export const INVALID_PORT = 0x0311;
export const INVALID_LINK_ADDRESS = 0x0312;
export const INVALID_SEGMENT = 0x0315;
export const OFFSET_PAST_END = 0x2104;
export const COUNT_PAST_END = 0x2105;
export const TYPE_MISMATCH = 0x2107;
export const SAFETY_LOCKED = 0x2802;

export const SESSION_STATUSES = {
  "resource-unavailable": 0x02,
  "path-segment-error": PATH_SEGMENT_ERROR,
  "path-destination-unknown": PATH_DESTINATION_UNKNOWN,
  "service-not-supported": SERVICE_NOT_SUPPORTED,
  "reply-too-large": REPLY_TOO_LARGE,
  "not-enough-data": NOT_ENOUGH_DATA,
  "too-much-data": TOO_MUCH_DATA,
  "duplicate-connection": DUPLICATE_CONNECTION,
  "connection-not-found": CONNECTION_NOT_FOUND,
  "invalid-connection-size": INVALID_CONNECTION_SIZE,
  "out-of-connections": OUT_OF_CONNECTIONS,
  "request-timed-out": 0x0204,
  "invalid-port": INVALID_PORT,
  "invalid-link-address": INVALID_LINK_ADDRESS,
  "invalid-segment": INVALID_SEGMENT,
};

export function isConnectionFailure(status: Status): boolean {
  return status >= 0x100 && status < 0x2000;
}

export function generalStatusOf(status: Status): number {
  if (status < 0x100) return status;
  if (isConnectionFailure(status)) return 0x01;
  return status >>> 8 === SAFETY_LOCKED >>> 8 ? 0x10 : 0xff;
}

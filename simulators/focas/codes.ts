/** Frame kinds. */
export const OPEN = 0x01;
export const CLOSE = 0x02;
export const COMMANDS = 0x21;

/** Frame directions. */
export const REQUEST = 1;
export const REPLY = 2;
export const REJECTION = 3;

/** The sockets of one client, as its open requests number them. */
export const TRANSFER_SOCKET = 1;
export const COMMAND_SOCKET = 2;

/** Devices. */
export const CNC = 1;
export const PMC = 2;

/** As an axis, a spindle or a type. */
export const ALL = -1;

/** Replies for all axes or all spindles have this many slots, however many the machine has. */
export const MAX_AXES = 32;
export const MAX_SPINDLES = 8;
export const MAX_PATHS = 10;

/** By their numbers on the wire. */
export const PMC_AREAS = ["G", "F", "Y", "X", "A", "R", "T", "K", "C", "D"] as const;
export type PmcArea = (typeof PMC_AREAS)[number];

/** Each is also a bit in the alarm status. */
export const ALARM_TYPES: Readonly<Record<string, number>> = {
  SW: 0,
  PW: 1,
  IO: 2,
  PS: 3,
  OT: 4,
  OH: 5,
  SV: 6,
  SR: 7,
  MC: 8,
  SP: 9,
  DS: 10,
  IE: 11,
  BG: 12,
  SN: 13,
  EX: 15,
  PC: 19,
};

/** What a command returns: an EW_ code, or REJECT_FRAME. */
export type Outcome = number;

/** No status can have this value. */
export const REJECT_FRAME = 0x10000;
export const EW_OK = 0;
export const EW_PROTOCOL = -17;
export const EW_FUNC = 1;
export const EW_LENGTH = 2;
export const EW_NUMBER = 3;
export const EW_ATTRIB = 4;
export const EW_DATA = 5;
export const EW_PROT = 7;
export const EW_PATH = 11;

export const ERRORS = {
  EW_PROTOCOL,
  EW_SOCKET: -16,
  EW_NODLL: -15,
  EW_HANDLE: -8,
  EW_VERSION: -7,
  EW_UNEXP: -6,
  EW_RESET: -2,
  EW_BUSY: -1,
  EW_FUNC,
  EW_LENGTH,
  EW_NUMBER,
  EW_ATTRIB,
  EW_DATA,
  EW_NOOPT: 6,
  EW_PROT,
  EW_OVRFLOW: 8,
  EW_PARAM: 9,
  EW_BUFFER: 10,
  EW_PATH,
  EW_MODE: 12,
  EW_REJECT: 13,
  EW_ALARM: 15,
  EW_STOP: 16,
  EW_PASSWD: 17,
  // The PMC's names for three of them.
  EW_NOPMC: EW_FUNC,
  EW_RANGE: EW_NUMBER,
  EW_TYPE: EW_ATTRIB,
};

import type { Defect } from "../defects.ts";

export const CASES = {
  hold: "hold: a reply after the timeout is not taken for the next",
  wrongId: "wrong-id: the reply is not accepted",
  duplicate: "duplicate: the second copy is not taken for the next reply",
  pad: "pad: stray bytes give no wrong value",
  throttle: "throttle: a reply that trickles in is read",
  split: "split: a reply whose last byte comes alone is read",
  truncate: "truncate: a short reply gives no wrong value",
  limit: "limit: a connection too many is turned away",
  deaf: "deaf: a new connection gets no answer",
};
export const WRONG_VALUE = /wrong value/;
export const NO_ERROR = /expected an error/;

/** The cases that one flaw in a client makes it fail, each with its symptom. */
export function flaw(
  client: string,
  version: string,
  evidence: string,
  cases: [string, RegExp][],
): Defect[] {
  return cases.map(([name, symptom]) => ({ client, version, case: name, symptom, evidence }));
}

export const LIBPLCTAG_DEFECTS = flaw(
  "libplctag",
  "2.6.3",
  "protocols/ab/session.c logs a reply's sequence count and stores its context in resp_seq_id, and compares neither",
  [
    [CASES.duplicate, WRONG_VALUE],
    [CASES.wrongId, NO_ERROR],
  ],
);

export const CIP_DEFECTS: Defect[] = [
  ...flaw(
    "st-ethernet-ip",
    "2.7.5",
    "Controller._handleSendUnitDataReceived drops the sequence count unread, and gives the reply to whoever waits for that service",
    [
      [CASES.hold, WRONG_VALUE],
      [CASES.wrongId, NO_ERROR],
    ],
  ),
  ...flaw(
    "st-ethernet-ip",
    "2.7.5",
    "ENIP._handleDataEvent parses each TCP chunk as a whole reply, copying it into a zeroed buffer of the stated length",
    [
      [CASES.throttle, /crashed|deep-equal/],
      [CASES.split, /value: 199/],
      [CASES.truncate, WRONG_VALUE],
    ],
  ),
  ...flaw(
    "st-ethernet-ip",
    "2.7.5",
    "Controller.connect does not pass timeout_sp to ENIP.connect, which waits 10 s for a session even on a closed socket",
    [
      [CASES.limit, /hung in connect/],
      [CASES.deaf, /hung in connect/],
    ],
  ),
  ...flaw(
    "pycomm3",
    "1.2.14",
    "packets/ethernetip.py writes a sequence count into each request, and reads none from a reply",
    [
      [CASES.hold, WRONG_VALUE],
      [CASES.wrongId, NO_ERROR],
    ],
  ),
  ...flaw(
    "pylogix",
    "1.1.5",
    "receive_data in lgx_comm.py returns all that recv gave, whatever the header's length, and the surplus becomes values",
    [
      [CASES.pad, WRONG_VALUE],
      [CASES.duplicate, WRONG_VALUE],
    ],
  ),
  ...flaw(
    "pylogix",
    "1.1.5",
    "lgx_comm.py never compares a reply's sequence count with its request's",
    [[CASES.wrongId, NO_ERROR]],
  ),
  ...LIBPLCTAG_DEFECTS,
];

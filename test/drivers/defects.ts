// Contract cases that a client fails through its own fault. A listed case must fail, and with
// its symptom: one that starts to pass fails the suite, so that this list stays true.

import { CIP_DEFECTS } from "./cip/defects.ts";
import { PCCC_DEFECTS } from "./pccc/defects.ts";

export interface Defect {
  client: string;
  version: string;
  case: string;
  /** Matches the failure's message. */
  symptom: RegExp;
  /** Why it is the client's fault, from its source. */
  evidence: string;
}

export const DEFECTS: Record<string, Defect[]> = {
  modbus: [],
  focas: [
    "throttle: a reply that trickles in is read",
    "split: a reply whose last byte comes alone is read",
  ].map((name) => ({
    client: "pyfocas",
    version: "0.1.1",
    case: name,
    symptom: /Data Frame (too short|length does not match)/,
    evidence: "request_single_command in protocol.py takes one recv for the whole frame",
  })),
  s7: [
    ...[
      "throttle: a reply that trickles in is read",
      "split: a reply whose last byte comes alone is read",
    ].map((name) => ({
      client: "nodes7",
      version: "0.3.18",
      case: name,
      symptom: /BAD 255/,
      evidence:
        "nodeS7.js: onResponse keeps no buffer, and resets the connection when one read from the socket is not a whole frame",
    })),
    {
      client: "@st-one-io/nodes7",
      version: "1.1.2",
      case: "pad: stray bytes give no wrong value",
      symptom: /crashed.*ERR_OUT_OF_RANGE/s,
      evidence:
        "iso-on-tcp 0.1.0, src/parser.js: _transform checks for a whole header only before its loop, and throws on a short one after a frame",
    },
    {
      client: "python-snap7",
      version: "3.3.0",
      case: "reads bool_array",
      symptom: /deep-equal/,
      evidence: "client.py: _decode_tag takes each element of a BOOL array from a byte of its own",
    },
    {
      client: "python-snap7",
      version: "3.3.0",
      case: "reads string_array",
      symptom: /value: 'item0'/,
      evidence: "client.py: _decode_tag returns the first string before it looks at the count",
    },
    ...(
      [
        ["hold: a reply after the timeout is not taken for the next", /gave a wrong value/],
        ["duplicate: the second copy is not taken for the next reply", /gave a wrong value/],
        ["wrong-id: the reply is not accepted", /expected an error/],
      ] as const
    ).map(([name, symptom]) => ({
      client: "node-snap7",
      version: "1.0.9",
      case: name,
      symptom,
      evidence:
        "Snap7's s7_micro_client.cpp: opReadArea takes the next frame from isoExchangeBuffer, and never compares its Sequence with the request's",
    })),
  ],
  cip: CIP_DEFECTS,
  pccc: PCCC_DEFECTS,
};

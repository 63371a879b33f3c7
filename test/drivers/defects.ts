// Contract cases that a client fails through its own fault. A listed case must fail, and with
// its symptom: one that starts to pass fails the suite, so that this list stays true.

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
};

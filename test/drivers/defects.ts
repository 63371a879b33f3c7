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
};

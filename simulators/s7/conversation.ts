import type { Cancel } from "../../core/trigger.ts";
import type { Cpu } from "./cpu.ts";

export const NOT_SET_UP = 0;

/** What is left of a user-data reply that did not fit one PDU. */
export interface Remainder {
  functionId: number;
  unitReference: number;
  bytes: Buffer;
}

/** What a CPU knows of one connection. */
export class Conversation {
  readonly cpu: Cpu;
  /** Sends a PDU that no request asked for. */
  readonly push: (pdu: Buffer, note?: unknown) => void;
  pduBytes = NOT_SET_UP;
  jobs = 0;
  /** The password that this client has proved to know. */
  password: string | undefined;
  remainder: Remainder | undefined;
  longReplies = 0;
  /** By job id. */
  readonly cyclicJobs = new Map<number, Cancel>();
  cancelMessages: Cancel | undefined;

  constructor(cpu: Cpu, push: Conversation["push"]) {
    this.cpu = cpu;
    this.push = push;
  }

  get mayControl(): boolean {
    const { password } = this.cpu.program.settings;
    return password === undefined || password === this.password;
  }

  end(): void {
    for (const cancel of this.cyclicJobs.values()) cancel();
    this.cancelMessages?.();
  }
}

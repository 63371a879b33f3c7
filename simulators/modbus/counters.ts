// What functions 8, 11 and 12 report.

import {
  ACKNOWLEDGE,
  GET_COMM_EVENT_COUNTER,
  NEGATIVE_ACKNOWLEDGE,
  NO_REPLY,
  OK,
  type Outcome,
  SERVER_DEVICE_BUSY,
  SERVER_DEVICE_FAILURE,
} from "./codes.ts";

const LOG_LENGTH = 64;
const RECEIVED = 0x80;
const RECEIVED_BROADCAST = 0x40;
const SENT = 0x40;
const WHILE_LISTENING_ONLY = 0x20;
const ENTERED_LISTEN_ONLY = 0x04;
const RESTARTED = 0x00;
/** The wire shows counters modulo this, which also keeps them small integers. */
const WORD = 0xffff;

/** What every unit on the line sees alike. */
export class Bus {
  messages = 0;
  checksumErrors = 0;
  asciiDelimiter = 0x0a;

  countMessage(): void {
    this.messages = (this.messages + 1) & WORD;
  }
}

export class Counters {
  isListeningOnly = false;
  messages = 0;
  completed = 0;
  exceptions = 0;
  unanswered = 0;
  negativeAcknowledges = 0;
  busyReplies = 0;
  readonly bus: Bus;
  private busMessagesAtClear = 0;
  private checksumErrorsAtClear = 0;
  private readonly log = new Uint8Array(LOG_LENGTH);
  private nextEvent = 0;
  private isLogFull = false;

  constructor(bus: Bus) {
    this.bus = bus;
  }

  get busMessages(): number {
    return this.bus.messages - this.busMessagesAtClear;
  }

  get checksumErrors(): number {
    return this.bus.checksumErrors - this.checksumErrorsAtClear;
  }

  received(isBroadcast: boolean): void {
    this.messages = (this.messages + 1) & WORD;
    const mode = this.isListeningOnly ? WHILE_LISTENING_ONLY : 0;
    this.addEvent(RECEIVED | mode | (isBroadcast ? RECEIVED_BROADCAST : 0));
  }

  finished(functionCode: number, outcome: Outcome, isBroadcast: boolean): void {
    if (outcome === NO_REPLY || isBroadcast) this.unanswered++;
    if (outcome === NO_REPLY) return;
    if (outcome !== OK) this.countException(outcome);
    else {
      if (functionCode !== GET_COMM_EVENT_COUNTER) this.completed = (this.completed + 1) & WORD;
      this.addEvent(SENT);
    }
  }

  /** The newest first. */
  events(): Uint8Array {
    const { log, nextEvent } = this;
    const older = this.isLogFull ? log.subarray(nextEvent) : [];
    return Uint8Array.from([...older, ...log.subarray(0, nextEvent)]).reverse();
  }

  listenOnly(): void {
    this.isListeningOnly = true;
    this.addEvent(ENTERED_LISTEN_ONLY);
  }

  clear(): void {
    this.messages = this.completed = this.exceptions = this.unanswered = 0;
    this.negativeAcknowledges = this.busyReplies = 0;
    this.busMessagesAtClear = this.bus.messages;
    this.checksumErrorsAtClear = this.bus.checksumErrors;
  }

  restart(clearsLog: boolean): void {
    this.isListeningOnly = false;
    this.clear();
    if (clearsLog) [this.nextEvent, this.isLogFull] = [0, false];
    this.addEvent(RESTARTED);
  }

  private countException(code: number): void {
    this.exceptions++;
    if (code === NEGATIVE_ACKNOWLEDGE) this.negativeAcknowledges++;
    if (code === SERVER_DEVICE_BUSY) this.busyReplies++;
    this.addEvent(SENT | exceptionBit(code));
  }

  private addEvent(event: number): void {
    this.log[this.nextEvent] = event;
    this.nextEvent = (this.nextEvent + 1) % LOG_LENGTH;
    if (this.nextEvent === 0) this.isLogFull = true;
  }
}

function exceptionBit(code: number): number {
  if (code < SERVER_DEVICE_FAILURE) return 0x01;
  if (code === SERVER_DEVICE_FAILURE) return 0x02;
  if (code === ACKNOWLEDGE || code === SERVER_DEVICE_BUSY) return 0x04;
  return code === NEGATIVE_ACKNOWLEDGE ? 0x08 : 0;
}

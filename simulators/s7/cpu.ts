import type { DeviceContext } from "../../core/simulator.ts";
import type { S7Program } from "./program.ts";
import type { Service } from "./settings.ts";

const MOST_EVENTS = 10;
const STARTED = 0x4302;
const STOPPED = 0x4304;

export interface DiagnosticEvent {
  id: number;
  date: number;
}

/** What all the connections to one CPU share. */
export class Cpu {
  program: S7Program;
  readonly context: DeviceContext;
  /** The diagnostic buffer, newest first. */
  readonly events: DiagnosticEvent[] = [];
  readonly modeObservers = new Set<() => void>();
  /** When the blocks were last loaded. */
  loadedAt: number;
  /** A client that sets the CPU's date does not move the simulator's clock. */
  private dateOffset = 0;

  constructor(program: S7Program, context: DeviceContext) {
    this.program = program;
    this.context = context;
    this.loadedAt = this.date();
    this.modeChanged();
  }

  get isRunning(): boolean {
    return this.context.logic.isRunning;
  }

  offers(service: Service): boolean {
    return this.program.settings.services.includes(service);
  }

  date(): number {
    return Math.floor(this.context.clock.date()) + this.dateOffset;
  }

  setDate(date: number): void {
    this.dateOffset += date - this.date();
  }

  load(program: S7Program): void {
    this.program = program;
    this.loadedAt = this.date();
  }

  modeChanged(): void {
    this.events.unshift({ id: this.isRunning ? STARTED : STOPPED, date: this.date() });
    this.events.splice(MOST_EVENTS);
    for (const observer of this.modeObservers) observer();
  }
}

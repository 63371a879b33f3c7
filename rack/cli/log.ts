import type { Logger } from "pino";
import type { Control } from "../admin/control.ts";
import type { LogLevel } from "./options.ts";

export interface Log {
  problem(error: unknown): void;
  /** Logs connections, faults and actions at `info`, and writes at `debug`. */
  follow(control: Control): Promise<void>;
}

/** JSON lines on stderr. pino loads with the first of them, since most runs log nothing. */
export function createLog(level: LogLevel): Log {
  let logger: Promise<Logger> | undefined;
  function load(): Promise<Logger> {
    logger ??= import("pino").then(({ default: pino }) =>
      pino({ level, base: { pid: process.pid } }, process.stderr),
    );
    return logger;
  }
  return {
    problem: (error) => void load().then((log) => log.error(error)),
    async follow(control) {
      if (level !== "info" && level !== "debug") return;
      const [events, log] = await Promise.all([control.events(), load()]);
      for await (const event of events) log[event.event === "write" ? "debug" : "info"](event);
    },
  };
}

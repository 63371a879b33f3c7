import * as codes from "../codes.ts";
import { type NumberField, slotBytes } from "../field.ts";
import type { Path } from "../path.ts";
import { alarmBits } from "./alarms.ts";
import { type Command, fieldsCommand } from "./command.ts";

/** Positions among the status words. */
const [RUN, ALARM] = [1, 5];
const MINUTE_MS = 60_000;

function statusCommand(code: number, name: string, words: number): Command {
  return {
    code,
    name,
    op: "read",
    items: (_block, { status }) => status.slice(0, words).map((field) => field.item()),
    run(_block, out, path) {
      for (let index = 0; index < words; index++) {
        const word = (path.status[index] as NumberField).read();
        out.u16be(index === ALARM && alarmBits(path) !== 0 ? 1 : word);
      }
      return codes.EW_OK;
    },
  };
}

const readTimer: Command = {
  code: 0x120,
  name: "read-timer",
  op: "read",
  items: ({ a1: type }, { timers }) => (timers[type] ? [timers[type].item()] : []),
  run({ a1: type }, out, { timers }) {
    const ms = timers[type]?.read();
    if (ms === undefined) return codes.EW_NUMBER;
    out.u32be(Math.floor(ms / MINUTE_MS)).u32be(ms % MINUTE_MS);
    return codes.EW_OK;
  },
};

/** Writes 0 to some fields: no alarm, or the run state `reset`. */
function clearingCommand(
  code: number,
  name: string,
  fieldsOf: (path: Path) => NumberField[],
): Command {
  const unprotected = (path: Path): NumberField[] =>
    fieldsOf(path).filter((field) => !field.isProtected);
  return {
    code,
    name,
    op: "write",
    items: (_block, path) =>
      unprotected(path).map((field) => ({ ...field.item(), data: slotBytes([0]) })),
    run(_block, _out, path) {
      for (const field of unprotected(path)) field.write([0]);
      return codes.EW_OK;
    },
  };
}

function alarmsOf({ alarms }: Path): NumberField[] {
  return alarms.map(({ active }) => active);
}

export const STATUS_COMMANDS = [
  statusCommand(0x19, "read-status", 7),
  statusCommand(0xe2, "read-long-status", 11),
  fieldsCommand(
    0xe1,
    "read-retrace-state",
    ({ retraceState }) => [retraceState],
    (out, value) => out.u16be(value).u16be(0),
  ),
  fieldsCommand(
    0x98,
    "read-machine-mode",
    ({ machineMode }) => [machineMode],
    (out, value) => out.u16be(value),
  ),
  readTimer,
  clearingCommand(0x02, "reset", (path) => [path.status[RUN] as NumberField, ...alarmsOf(path)]),
  clearingCommand(0x87, "clear-alarms", alarmsOf),
];

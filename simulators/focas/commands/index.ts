import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Item } from "../../../core/operation.ts";
import { CNC, EW_FUNC, EW_PATH, type Outcome } from "../codes.ts";
import type { RequestBlock } from "../frame.ts";
import type { Path } from "../path.ts";
import type { FocasProgram } from "../program.ts";
import { ALARM_COMMANDS } from "./alarms.ts";
import { AXIS_COMMANDS } from "./axes.ts";
import type { Command } from "./command.ts";
import { MACRO_COMMANDS } from "./macros.ts";
import { PARAMETER_COMMANDS } from "./parameters.ts";
import { PMC_COMMANDS } from "./pmc.ts";
import { PROGRAM_COMMANDS } from "./programs.ts";
import { SPINDLE_COMMANDS } from "./spindles.ts";
import { STATUS_COMMANDS } from "./status.ts";
import { SYSTEM_COMMANDS } from "./system.ts";

export const UNKNOWN_COMMAND = "unknown-command";

export const COMMANDS: readonly Command[] = [
  ...SYSTEM_COMMANDS,
  ...STATUS_COMMANDS,
  ...AXIS_COMMANDS,
  ...SPINDLE_COMMANDS,
  ...PROGRAM_COMMANDS,
  ...ALARM_COMMANDS,
  ...PARAMETER_COMMANDS,
  ...MACRO_COMMANDS,
  ...PMC_COMMANDS,
];

const BY_KEY = new Map(COMMANDS.map((each) => [keyOf(each.device ?? CNC, each.code), each]));

export function execute(program: FocasProgram, block: RequestBlock, out: ByteWriter): Outcome {
  const command = BY_KEY.get(keyOf(block.device, block.command));
  if (!command) return EW_FUNC;
  const path = pathOf(program, block);
  return path ? command.run(block, out, path, program) : EW_PATH;
}

/** Never empty, so that a fault can refuse any block by its command's name. */
export function itemsOf(program: FocasProgram, block: RequestBlock): Item[] {
  const command = BY_KEY.get(keyOf(block.device, block.command));
  if (!command) return [{ name: UNKNOWN_COMMAND, address: `0x${block.command.toString(16)}` }];
  const { name, op } = command;
  const path = pathOf(program, block);
  const items = (path && command.items?.(block, path, program)) ?? [];
  return (items.length ? items : [{ address: name }]).map((item) => ({ ...item, name, op }));
}

/** There is one PMC, and it is on path 1. */
function pathOf({ paths }: FocasProgram, { device, path }: RequestBlock): Path | undefined {
  return device === CNC || path === 1 ? paths[path - 1] : undefined;
}

function keyOf(device: number, code: number): number {
  return (device << 16) | code;
}

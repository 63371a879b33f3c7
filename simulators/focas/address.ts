import { InputError } from "../../core/input/input-error.ts";
import { ALARM_TYPES, type PmcArea } from "./codes.ts";

export type Location =
  | { kind: "pmc"; area: PmcArea; byte: number; bit?: number }
  | { kind: "macro" | "parameter" | "program"; number: number }
  | { kind: "alarm"; type: string; number: number; axis?: string }
  | { kind: "named"; name: string };

export interface Address {
  /** Counted from 1. */
  path: number;
  location: Location;
}

const PATH = /^(?:(\d{1,2}):\s*)?(.*)$/s;
const PMC = /^([GFYXARTKCD]) ?(\d{1,9})(?:\.(\d+))?$/;
const MACRO = /^(?:# ?|MACRO\.)(\d{1,9})$/;
const PARAMETER = /^PARAM\.(\d{1,5})$/;
const PROGRAM = /^O(\d{1,8})$/;
const ALARM = /^([A-Z]{2}) ?(\d{1,4})(?:\.(\w+))?$/;

export const ADDRESS_FORMS =
  'R200, G0.0, "#100", X.absolute, status.run, param.6711, OT0500.X or O1000; 2:feed is in path 2';

/** Text of no other form is taken for a name, which the path may not have. */
export function parseAddress(text: string): Address {
  const [, path = "1", rest = ""] = PATH.exec(text.trim()) ?? [];
  return { path: Number(path), location: parseLocation(rest) };
}

function parseLocation(text: string): Location {
  const upper = text.toUpperCase();
  const [, area, byte, bit] = PMC.exec(upper) ?? [];
  if (area) {
    if (Number(bit) > 7) throw new InputError(`${text}: a byte's bits are numbered 0 to 7`);
    const bitNumber = bit === undefined ? undefined : Number(bit);
    return { kind: "pmc", area: area as PmcArea, byte: Number(byte), bit: bitNumber };
  }
  const [, type = "", number, axis] = ALARM.exec(upper) ?? [];
  if (type in ALARM_TYPES) return { kind: "alarm", type, number: Number(number), axis };
  const numbered = { macro: MACRO, parameter: PARAMETER, program: PROGRAM };
  for (const kind of ["macro", "parameter", "program"] as const) {
    const digits = numbered[kind].exec(upper)?.[1];
    if (digits) return { kind, number: Number(digits) };
  }
  return { kind: "named", name: text };
}

/** The path is left out wherever it can be. */
export function formatAddress({ path, location }: Address): string {
  return `${path === 1 ? "" : `${path}:`}${formatLocation(location)}`;
}

export function programName(number: number): string {
  return `O${fourDigits(number)}`;
}

function formatLocation(location: Location): string {
  switch (location.kind) {
    case "pmc":
      return location.area + location.byte + suffix(location.bit);
    case "macro":
      return `#${location.number}`;
    case "parameter":
      return `param.${location.number}`;
    case "program":
      return programName(location.number);
    case "alarm":
      return location.type + fourDigits(location.number) + suffix(location.axis);
    default:
      return location.name;
  }
}

function suffix(part: string | number | undefined): string {
  return part === undefined ? "" : `.${part}`;
}

function fourDigits(number: number): string {
  return String(number).padStart(4, "0");
}

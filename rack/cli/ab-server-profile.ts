// From ab_server's options to a profile.

import { InputError, quote } from "../../core/input/input-error.ts";
import { unknownWord } from "../../core/input/suggest.ts";

export interface AbServerOptions {
  plc: string;
  path?: string;
  tag?: string[];
  delay?: number;
  reject_fo?: number;
}

interface Model {
  simulator: "cip" | "pccc";
  device: Record<string, unknown>;
}

/** ab_server gives each BOOL of an array a byte, and takes any size. */
const logix = (device: Model["device"] = {}): Model => ({
  simulator: "cip",
  device: { boolArrays: "bytes", ...device },
});

const legacy = (productName: string, productCode: number, extendedStatus = false): Model => ({
  simulator: "pccc",
  device: { identity: { productName, productCode }, limits: { elements: 2000 }, extendedStatus },
});

export const MODELS: Readonly<Record<string, Model>> = {
  ControlLogix: logix(),
  CompactLogix: logix(),
  GuardLogix: logix(),
  Micro800: logix({
    family: "micro800",
    identity: { productName: "2080-LC50-48QWBS", productCode: 0x103, revision: "12.11" },
    path: "",
  }),
  Omron: logix({ path: "18,127.0.0.1" }),
  "PLC/5": legacy("PLC-5/30 C/K - 1785-ENET 2.17", 0x12, true),
  SLC500: legacy("1747-L552/C C/10 - DC 3.46", 0x14),
  Micrologix: legacy("1766-L32BWA B/11.00", 0x5a),
};

/** A name may hold colons itself, so the type is the last word that starts with a letter. */
const LOGIX_TAG = /^(.+):([a-z]\w*)(?:\[([\d,]+)\]|:([\d,]+))?$/i;
const DATA_FILE = /^([a-z]+\d+)(?:\[(\d+)\]|:[a-z]\w*(?::(\d+))?)$/i;

export function abServerProfile({
  plc,
  path,
  tag = [],
  delay,
  reject_fo,
}: AbServerOptions): Record<string, unknown> {
  const simplified = (name: string): string => name.toLowerCase().replace(/[/ -]/g, "");
  const [, model] =
    Object.entries(MODELS).find(([name]) => simplified(name) === simplified(plc)) ?? [];
  if (!model) throw new InputError(`--plc: ${unknownWord("PLC", plc, Object.keys(MODELS))}`);
  if (tag.length === 0) throw new InputError("give at least one --tag");
  const isLogix = model.simulator === "cip";
  const entries = tag.map((text) => (isLogix ? logixTag : dataFile)(text.replace(/\s/g, "")));
  const declared = Object.fromEntries<unknown>(entries);
  const names = new Set<string>();
  for (const [name] of entries) {
    if (names.has(name)) throw new InputError(`--tag: ${name} is given twice`);
    names.add(name);
  }
  const faults = [
    reject_fo && {
      kind: "error",
      code: "duplicate-connection",
      match: { op: "forward-open" },
      count: reject_fo,
    },
    delay && { kind: "delay", ms: delay },
  ];
  return {
    simulator: model.simulator,
    device: {
      ...model.device,
      ...(path === undefined ? {} : { path }),
      ...(isLogix ? {} : { files: declared }),
    },
    tags: isLogix ? declared : {},
    faults: faults.filter(Boolean),
  };
}

function logixTag(text: string): [name: string, definition: unknown] {
  const [, name, type, bracketed, sizes = bracketed] = LOGIX_TAG.exec(text) ?? [];
  if (!name)
    throw new InputError(`--tag: ${quote(text)} is not a tag; write Name:DINT[10] or Name:DINT:10`);
  return [name, { type: sizes ? `${type}[${sizes}]` : type }];
}

function dataFile(text: string): [name: string, elements: unknown] {
  const [, name, bracketed, elements = bracketed ?? 1] = DATA_FILE.exec(text) ?? [];
  if (!name) throw new InputError(`--tag: ${quote(text)} is not a data file; write N7[10]`);
  return [name.toUpperCase(), Number(elements)];
}

// System status lists. An id's last byte names a list, and the digit before it an extract.

import { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { Conversation } from "../conversation.ts";
import { dtBytes } from "../layout/times.ts";
import type { Call, Result } from "./envelope.ts";

/** `all` ignores the index, `indexed` gives the record that starts with it, `header` only counts. */
type Extract = "all" | "indexed" | "header";

interface List {
  recordBytes: number;
  extracts: Record<number, Extract>;
  /** Each is padded with zeros to `recordBytes`. */
  records(conversation: Conversation): Buffer[];
}

const USUAL_EXTRACTS: List["extracts"] = { 0: "all", 1: "indexed", 15: "header" };
const [MODE_STOP, MODE_RUN] = [0x04, 0x08];
const LEDS = { SF: 1, RUN: 4, STOP: 5, FRCE: 6, BF1: 0x0b, BF2: 0x0c, MAINT: 0x15 };
/** Siemens's PROFIBUS id, then the profile of a CPU. */
const MANUFACTURER = words(0x002a, 0xf600, 0x0001);
/** Of MPI, the communication bus and the backplane. */
const BUS_RATES = Buffer.from(new ByteWriter(12).u32be(12e6).u32be(187_500).u32be(100e6).bytes);

const LISTS: ReadonlyMap<number, List> = new Map<number, List>([
  [0x00, { recordBytes: 2, extracts: { 0: "all", 15: "header" }, records: idsOnOffer }],
  [0x11, { recordBytes: 28, extracts: USUAL_EXTRACTS, records: moduleIdentification }],
  [0x1c, { recordBytes: 34, extracts: USUAL_EXTRACTS, records: componentIdentification }],
  [0x24, { recordBytes: 20, extracts: { 4: "all" }, records: currentMode }],
  [0x31, { recordBytes: 40, extracts: { 1: "indexed" }, records: communicationLimits }],
  [0x32, { recordBytes: 40, extracts: { 1: "indexed", 2: "indexed" }, records: protection }],
  [0x74, { recordBytes: 4, extracts: USUAL_EXTRACTS, records: leds }],
  [0xa0, { recordBytes: 20, extracts: { 0: "all", 15: "header" }, records: diagnosticBuffer }],
]);

export function readSzl(conversation: Conversation, { payload }: Call): Result {
  const [id, index] = [payload.u16be(), payload.u16be()];
  const isOffered = conversation.cpu.program.settings.szl.some((list) => list === (id & 0xff));
  const list = isOffered ? LISTS.get(id & 0xff) : undefined;
  const extract = list?.extracts[id >>> 8];
  if (!list || !extract) return codes.SZL_UNAVAILABLE;
  // Several clients ask with index 0 for a list's only record.
  const records = list
    .records(conversation)
    .filter((record) => extract !== "indexed" || index === 0 || record.readUInt16BE() === index);
  if (records.length === 0) return codes.SZL_UNAVAILABLE;
  const padded = records.map((record) => Buffer.concat([record], list.recordBytes));
  const header = words(id, index, list.recordBytes, records.length);
  return extract === "header" ? header : Buffer.concat([header, ...padded]);
}

function words(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >>> 8, value & 0xff]));
}

function idsOnOffer({ cpu }: Conversation): Buffer[] {
  return cpu.program.settings.szl.flatMap((list) =>
    Object.keys(LISTS.get(list)?.extracts ?? {}).map((part) => words((Number(part) << 8) | list)),
  );
}

function moduleIdentification({ cpu }: Conversation): Buffer[] {
  const { generation, orderNumber, hardware, firmware, bootLoader } = cpu.program.settings.identity;
  const isClassic = generation === "classic";
  const type = isClassic ? 0x00c0 : 0;
  const record = (index: number, text: string, kind: number, version: Buffer): Buffer =>
    Buffer.concat([words(index), Buffer.from(text.padEnd(20)), words(kind), version]);
  const lettered = (letter: string, version: string): Buffer =>
    Buffer.of(letter.charCodeAt(0), ...version.split(".").map(Number));
  const release = words(hardware, isClassic ? 0x0001 : 0x2020);
  return [
    record(1, orderNumber, type, release),
    record(6, orderNumber, type, release),
    record(7, isClassic ? "" : orderNumber, type, lettered("V", firmware)),
    ...(bootLoader ? [record(0x81, "Boot Loader", 0, lettered("A", bootLoader))] : []),
  ];
}

/** Clients find these by position, so the empty ones stay. */
function componentIdentification({ cpu }: Conversation): Buffer[] {
  const { identity } = cpu.program.settings;
  const parts: [index: number, content: string | Buffer][] = [
    [1, identity.stationName],
    [2, identity.moduleName],
    [3, identity.plantId],
    [4, identity.copyright],
    [5, identity.serialNumber],
    [7, identity.moduleType],
    [8, identity.memoryCard],
    [9, MANUFACTURER],
    [10, ""],
    [11, ""],
  ];
  return parts.map(([index, content]) => Buffer.concat([words(index), Buffer.from(content)]));
}

function currentMode({ cpu }: Conversation): Buffer[] {
  const mode = cpu.isRunning ? MODE_RUN : MODE_STOP;
  return [Buffer.concat([words(0x5144, 0xff00 | mode, 0, 0, 0, 0), dtBytes(cpu.date())])];
}

function communicationLimits({ cpu }: Conversation): Buffer[] {
  const { pdu, identity } = cpu.program.settings;
  return [Buffer.concat([words(1, pdu, identity.connections), BUS_RATES])];
}

/** The levels by the key switch, by configuration and in force, then the switch at RUN-P. */
function protection({ cpu, mayControl }: Conversation): Buffer[] {
  const configured = cpu.program.settings.password === undefined ? 0 : 2;
  return [words(4, 1, configured, mayControl ? 1 : 2, 2)];
}

function leds({ cpu }: Conversation): Buffer[] {
  const lit = cpu.isRunning ? LEDS.RUN : LEDS.STOP;
  return Object.values(LEDS).map((id) => words(id, id === lit ? 0x0100 : 0));
}

function diagnosticBuffer({ cpu }: Conversation): Buffer[] {
  return cpu.events.map(({ id, date }) => Buffer.concat([words(id, 0, 0, 0, 0, 0), dtBytes(date)]));
}

// What a PCCC command asks for. Serving and describing both read it from here.

import { type ByteReader, MalformedFrame } from "../../../core/bytes/reader.ts";
import type { Op } from "../../../core/operation.ts";
import { UNKNOWN_REQUEST } from "../enip/codes.ts";
import { formatAddress } from "./address.ts";
import * as codes from "./codes.ts";
import { type Descriptor, readTypedData } from "./descriptor.ts";
import { FILE_TYPES, INTEGER_DESCRIPTOR, LETTERS } from "./file-types.ts";
import type { DataFile, PcccProgram } from "./program.ts";

/** File 0 with a type up to this is the directory. */
const LAST_DIRECTORY_TYPE = 3;
const LONG_FIELD = 0xff;
const DEFAULT_PLC5_FILE = 1;

export interface Command {
  /** The requester's id with its length, which the reply repeats. */
  requester: Buffer;
  code: number;
  transaction: number;
  name: string;
  op?: Op;
  accesses: Access[];
  /** Set where the command is refused whatever it addresses. */
  refusal?: codes.Status;
}

export interface Access {
  address: string;
  /** Absent for the directory, and where the address leads nowhere. */
  file?: DataFile;
  /** In bytes. */
  offset: number;
  length: number;
  refusal?: codes.Status;
  /** What a write stores, in memory's order. With `mask`, only those bits of it. */
  data?: Buffer;
  mask?: Buffer;
  /** For a typed read. */
  descriptor?: Descriptor;
  /** A PLC-5 sends a float's high word first. */
  swapsWords?: boolean;
}

interface Place {
  number: number;
  element: number;
  subElement?: number;
  /** A PLC-5 address has no type. */
  type?: number;
  refusal?: codes.Status;
}

/** Throws MalformedFrame only where there is too little for a reply to repeat. */
export function parseCommand(program: PcccProgram, data: ByteReader): Command {
  const idBytes = data.u8();
  data.position--;
  const requester = data.bytes(Math.max(1, idBytes));
  const [commandByte, , transaction] = [data.u8(), data.u8(), data.u16le()];
  const code = (commandByte << 8) | (data.remaining ? data.u8() : 0xff);
  const known = codes.FUNCTIONS[code] ?? { name: UNKNOWN_REQUEST };
  const command: Command = { requester, code, transaction, ...known, accesses: [] };
  try {
    if (known.op) command.accesses = parseAccesses(program, command, data);
  } catch (error) {
    if (!(error instanceof MalformedFrame)) throw error;
    command.refusal = codes.ILLEGAL_COMMAND;
  }
  if (!program.settings.functions.includes(command.name)) command.refusal = codes.ILLEGAL_COMMAND;
  return command;
}

function parseAccesses(program: PcccProgram, command: Command, data: ByteReader): Access[] {
  const { code, op } = command;
  if (code >= codes.LOGICAL_READ_2) return [parseLogical(program, command, data)];
  if (code === codes.READ_MODIFY_WRITE) {
    const accesses: Access[] = [];
    do accesses.push(parseModification(program, data));
    while (data.remaining > 1);
    return accesses;
  }
  // The total of a transfer in several packets tells us nothing that each packet does not.
  const [skipped, , place] = [data.u16le(), data.u16le(), plc5Place(data)];
  if (code === codes.TYPED_READ || code === codes.TYPED_WRITE) {
    return [parseTyped(program, place, skipped, op === "write", data)];
  }
  const length = op === "read" ? data.u8() : data.remaining;
  const access = locate(program, place, 2 * skipped, length);
  access.swapsWords = access.file?.letter === "F";
  if (access.swapsWords && (access.offset | length) & 3) access.refusal ??= codes.BAD_PARAMETER;
  if (op === "write" && !access.refusal) {
    access.data = access.swapsWords
      ? swapWords(Buffer.from(data.bytes(length)))
      : data.bytes(length);
  }
  return [access];
}

export function swapWords(floats: Buffer): Buffer {
  return floats.swap32().swap16();
}

function parseLogical(program: PcccProgram, command: Command, data: ByteReader): Access {
  const { code, op } = command;
  const size = data.u8();
  const place: Place = { number: field(data), type: data.u8(), element: field(data) };
  if (code !== codes.LOGICAL_READ_2 && code !== codes.LOGICAL_WRITE_2)
    place.subElement = field(data);
  if (op === "read" && place.number === 0 && (place.type as number) <= LAST_DIRECTORY_TYPE) {
    Object.assign(command, codes.READ_DIRECTORY);
    return {
      address: "directory",
      offset: 2 * (place.element + (place.subElement ?? 0)),
      length: size,
    };
  }
  if (op === "read") return locate(program, place, 0, size);
  if (code !== codes.MASKED_WRITE)
    return { ...locate(program, place, 0, size), data: data.bytes(size) };
  // The mask is one word for all the data, or as wide as a long. The data may end early.
  const mask = data.bytes(size === 4 && data.remaining === 8 ? 4 : 2);
  const length = Math.min(size, data.remaining);
  return {
    ...locate(program, place, 0, length),
    data: data.bytes(length),
    mask: Buffer.alloc(length, mask),
  };
}

function parseModification(program: PcccProgram, data: ByteReader): Access {
  const access = locate(program, plc5Place(data), 0, 2);
  const [and, or] = [data.u16le(), data.u16le()];
  const word = (value: number): Buffer => Buffer.of(value, value >>> 8);
  return { ...access, data: word(or), mask: word(~and | or) };
}

function parseTyped(
  program: PcccProgram,
  place: Place,
  skipped: number,
  isWrite: boolean,
  data: ByteReader,
): Access {
  const file = program.files[place.number];
  const type = file && place.subElement === undefined ? FILE_TYPES[file.letter] : undefined;
  const descriptor = { type: type?.descriptor ?? INTEGER_DESCRIPTOR, size: type?.bytes ?? 2 };
  const { size } = descriptor;
  if (!isWrite)
    return { ...locate(program, place, skipped * size, data.u16le() * size), descriptor };
  const { element, bytes } = readTypedData(data);
  const access = locate(program, place, skipped * size, bytes.length);
  const isAlike =
    element.type === descriptor.type && element.size === size && bytes.length % size === 0;
  return {
    ...access,
    data: bytes,
    refusal: access.refusal ?? (isAlike ? undefined : codes.BAD_TYPE),
  };
}

function field(data: ByteReader): number {
  const byte = data.u8();
  return byte === LONG_FIELD ? data.u16le() : byte;
}

/** A mask of the levels that follow: data table, file, element, sub-element. */
function plc5Place(data: ByteReader): Place {
  const mask = data.u8();
  const levels = Array.from({ length: 8 }, (_, level) =>
    (mask >>> level) & 1 ? field(data) : undefined,
  );
  const [table, number = DEFAULT_PLC5_FILE, element = 0, subElement] = levels;
  let refusal = table ? codes.UNUSABLE_ADDRESS : undefined;
  if (mask === 0 || mask > 0x0f) refusal = mask ? codes.TOO_MANY_LEVELS : codes.TOO_FEW_LEVELS;
  return { number, element, subElement, refusal };
}

function locate(program: PcccProgram, place: Place, skipped: number, length: number): Access {
  const { number, element, subElement = 0, type } = place;
  const file = program.files[number];
  const letter =
    type === undefined
      ? file?.letter
      : LETTERS.find((each) => FILE_TYPES[each].codes.includes(type));
  const address = letter
    ? formatAddress({ letter, file: number, element, word: subElement })
    : `file ${number}`;
  const start = file && element * file.elementBytes;
  if (
    place.refusal ||
    !file ||
    file.letter !== letter ||
    (start as number) >= file.size ||
    subElement * 2 >= file.elementBytes
  ) {
    return { address, offset: 0, length, refusal: place.refusal ?? codes.UNUSABLE_ADDRESS };
  }
  const offset = (start as number) + 2 * subElement + skipped;
  if (length === 0 || length & 1) return { address, offset, length, refusal: codes.BAD_PARAMETER };
  return {
    address,
    file,
    offset,
    length,
    refusal: offset + length > file.size ? codes.PAST_END : undefined,
  };
}

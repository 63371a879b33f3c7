import { InputError } from "../../../core/input/input-error.ts";
import { unknownWord } from "../../../core/input/suggest.ts";
import { FILE_TYPES, FIXED_FILES, isImage, type Letter } from "./file-types.ts";

export interface Address {
  letter: Letter;
  file: number;
  element: number;
  /** In O and I: the word of the slot. */
  word?: number;
  /** Of a timer, counter or control. */
  member?: string;
  bit?: number;
}

const FILE = /^(ST|[OISBTCRNFAL])(\d{1,5})?/;
const PLACE = /^(?::(\d{1,6}))?(?:\.(\d{1,3}))?(?:[./]([A-Z]+))?(?:\/(\d{1,7}))?$/;

export const ADDRESS_FORMS = "N7:0, B3:0/1, B3/17, T4:0.ACC, T4:0/DN, or I:1.0 for a slot's word";

/** A file's name such as N7, and the text after it. Only O, I and S may leave their number out. */
export function parseFile(text: string): [letter: Letter, file: number, rest: string] | undefined {
  const spelt = text.replace(/\s/g, "").toUpperCase();
  const [name = "", letter, number] = FILE.exec(spelt) ?? [];
  const file = number === undefined ? ["O", "I", "S"].indexOf(letter ?? "") : Number(number);
  return file < 0 ? undefined : [letter as Letter, file, spelt.slice(name.length)];
}

export function checkFileType(letter: Letter, file: number): void {
  const fixed = FIXED_FILES[file];
  if (fixed && fixed !== letter) throw new InputError(`file ${file} is always ${fixed}${file}`);
  const only = FIXED_FILES.slice(0, 3).indexOf(letter);
  if (only >= 0 && file !== only) throw new InputError(`${letter} is always file ${only}`);
}

/** Undefined for text that is not an address. */
export function parseAddress(text: string): Address | undefined {
  const [letter, file = 0, rest = ""] = parseFile(text) ?? [];
  const [, element, word, member, bit] = PLACE.exec(rest) ?? [];
  if (!letter || (element === undefined && (bit === undefined || word || member))) return undefined;
  checkFileType(letter, file);
  const { element: type, bytes } = FILE_TYPES[letter];
  const address: Address = { letter, file, element: Number(element), member };
  if (word !== undefined && !isImage(letter))
    throw new InputError(`${text}: write a bit as /${word}`);
  if (word !== undefined) address.word = Number(word);
  if (member !== undefined) {
    if (type.kind !== "struct") throw new InputError(`${text}: only T, C and R have members`);
    if (!type.members.has(member))
      throw new InputError(unknownWord("member", member, type.members.keys()));
  }
  if (bit === undefined) return address;
  const width = letter === "L" ? bytes * 8 : 16;
  const isFlag = type.kind === "struct" && type.members.get(member ?? "")?.kind === "bool";
  if (letter === "F" || letter === "ST" || isFlag)
    throw new InputError(`${text}: that has no bits`);
  if (element === undefined)
    return { ...address, element: Math.floor(+bit / width), bit: +bit % width };
  if (+bit >= width) throw new InputError(`${text}: bits are numbered 0 to ${width - 1}`);
  return { ...address, bit: +bit };
}

export function formatAddress({ letter, file, element, word, member, bit }: Address): string {
  const part = word || member ? `.${word || member}` : "";
  return `${letter}${file}:${element}${part}${bit === undefined ? "" : `/${bit}`}`;
}

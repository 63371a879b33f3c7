// A fault's or an action's settings, typed on the command line.

import { InputError, messageOf, quote } from "../../core/input/input-error.ts";
import type { Offer } from "../admin/control.ts";

const SETTING = /^(?:--([A-Za-z][\w-]*)(?:=(.*))?|([A-Za-z][\w-]*)=(.*))$/s;
const NUMBER = /^(-?\d+(\.\d+)?|-?\.\d+|0x[\da-f]+)$/i;

/** Takes `--ms 300`, `--ms=300`, `ms=300`, a bare `--apply`, and JSON objects. */
export function parseSettings(
  words: readonly string[],
  isText: (key: string) => boolean,
): Record<string, unknown> {
  const settings: Record<string, unknown> = {};
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (word.startsWith("{")) {
      Object.assign(settings, parseJson(word));
      continue;
    }
    const [, flag, flagValue, name = flag, value = flagValue] = SETTING.exec(word) ?? [];
    if (name === undefined)
      throw new InputError(`expected --key value or key=value, not ${quote(word)}`);
    const key = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const next = words[index + 1];
    const takesNext = value === undefined && next !== undefined && !SETTING.test(next);
    const text = takesNext ? words[++index] : value;
    settings[key] = text === undefined || isText(key) ? (text ?? true) : typed(text);
  }
  return settings;
}

/** Whether the schema wants text for this key, even text that looks like a number. */
export function wantsText(offer: Offer | undefined, key: string): boolean {
  return offer?.schema.properties?.[key]?.type === "string";
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${quote(text)} is not JSON: ${messageOf(error)}`);
  }
}

function typed(text: string): unknown {
  if (NUMBER.test(text)) return Number(text);
  return /^(true$|false$|\{)/.test(text) ? parseJson(text) : text;
}

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import * as codes from "../codes.ts";
import type { RequestBlock } from "../frame.ts";
import { type Alarm, type Message, type Path, TEXT_BYTES } from "../path.ts";
import { type Command, writeText } from "./command.ts";

/** The alarm status has a bit for each. */
const TYPES = 32;
const NO_MESSAGE = -1;

const readBits: Command = {
  code: 0x1a,
  name: "read-alarm-bits",
  op: "read",
  items: (_block, { alarms }) => alarms.map(({ active }) => active.item()),
  run(_block, out, path) {
    out.u32be(alarmBits(path));
    return codes.EW_OK;
  },
};

const readAlarms: Command = {
  code: 0x23,
  name: "read-alarms",
  op: "read",
  items: ({ a1: type }, path) => alarmsOfType(path, type).map(({ active }) => active.item()),
  run({ a1: type, a2: most, a3: textMode, a4: width }, out, path, { model }) {
    if (type < codes.ALL || type >= TYPES || textMode < 0 || textMode > 2) return codes.EW_ATTRIB;
    if (most < 1 || width < 0) return codes.EW_LENGTH;
    const raised = alarmsOfType(path, type).filter(({ active }) => active.read());
    const sent = raised.slice(0, most);
    if (sent.length * width > model.longestBody) return codes.REJECT_FRAME;
    for (const alarm of sent) {
      const text = alarm.text.subarray(0, textMode === 0 ? 0 : width);
      out.u32be(alarm.number).u32be(alarm.type).u32be(alarm.axis).u32be(text.length);
      writeText(out, text, width);
    }
    return codes.EW_OK;
  },
};

function messageCommand(
  code: number,
  name: string,
  wanted: (block: RequestBlock) => [type: number, most: number],
): Command {
  function messagesOf(block: RequestBlock, { messages }: Path): [number, Message][] {
    const [type, most] = wanted(block);
    const matching = [...messages.entries()].filter(([own]) => type === own || type === codes.ALL);
    return matching.slice(0, Math.max(most, 0));
  }
  return {
    code,
    name,
    op: "read",
    items: (block, path) =>
      messagesOf(block, path).flatMap(([, { number, text }]) => [number.item(), text.item()]),
    run(block, out, path) {
      const messages = messagesOf(block, path);
      for (const [type, message] of messages) writeMessage(out, type, message);
      if (messages.length) return codes.EW_OK;
      return wanted(block)[1] < 1 ? codes.EW_LENGTH : codes.EW_ATTRIB;
    },
  };
}

export const ALARM_COMMANDS = [
  readBits,
  readAlarms,
  messageCommand(0x34, "read-message", ({ a1 }) => [a1, 1]),
  messageCommand(0xd0, "read-messages", ({ a2, a3 }) => [a2, a3]),
];

export function alarmBits({ alarms }: Path): number {
  let bits = 0;
  for (const { type, active } of alarms) if (active.read()) bits |= 1 << type;
  return bits;
}

function alarmsOfType({ alarms }: Path, type: number): Alarm[] {
  return alarms.filter((alarm) => type === codes.ALL || alarm.type === type);
}

function writeMessage(out: ByteWriter, type: number, message: Message): void {
  const number = message.number.read();
  const text = message.text.read();
  out
    .u32be(text.length ? number : NO_MESSAGE)
    .u32be(type)
    .u32be(text.length);
  writeText(out, text, TEXT_BYTES.message);
}

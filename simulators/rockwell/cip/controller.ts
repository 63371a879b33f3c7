// The objects of a Logix or Micro800 controller.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { DeviceContext } from "../../../core/simulator.ts";
import type { Logic } from "../../../core/tags/logic.ts";
import { type Attributes, serveAttributes } from "../enip/attributes.ts";
import * as enip from "../enip/codes.ts";
import type { Message } from "../enip/message.ts";
import { ABSENT, END } from "../enip/path.ts";
import type { Processor } from "../enip/processor.ts";
import { listTags, serveTemplate } from "./browse.ts";
import * as codes from "./codes.ts";
import { describeRequest } from "./describe.ts";
import type { LogixProgram } from "./program.ts";
import { serveTag } from "./tag-services.ts";
import { Target } from "./target.ts";
import { wallClock } from "./wall-clock.ts";

const REMOTE_RUN = 0x3060;
const REMOTE_PROGRAM = 0x3070;

export class Controller implements Processor<LogixProgram> {
  readonly classes = [
    codes.PROGRAM_NAME_CLASS,
    codes.SYMBOL_CLASS,
    codes.TEMPLATE_CLASS,
    codes.CLOCK_CLASS,
  ];
  readonly describe = describeRequest;
  private readonly logic: Logic;
  private readonly clock: Attributes;
  private readonly target = new Target();

  constructor({ clock, logic }: DeviceContext) {
    this.logic = logic;
    this.clock = wallClock(clock);
  }

  statusWord(): number {
    return this.logic.isRunning ? REMOTE_RUN : REMOTE_PROGRAM;
  }

  serve(
    program: LogixProgram,
    message: Message,
    out: ByteWriter,
    injected: enip.Status | undefined,
  ): enip.Status {
    if (injected !== undefined) return injected;
    const { classId } = message;
    if (classId !== ABSENT && classId !== codes.SYMBOL_CLASS)
      return this.serveObject(program, message, out);
    const { target } = this;
    target.enter(program, message);
    if (message.service !== codes.LIST_TAGS) return serveTag(program, target, message, out);
    if (target.instance === ABSENT || !message.path.isAt(END)) return enip.PATH_SEGMENT_ERROR;
    return listTags(target.scope, target.instance, message, out);
  }

  private serveObject(program: LogixProgram, message: Message, out: ByteWriter): enip.Status {
    const { classId, instance } = message;
    const structure = classId === codes.TEMPLATE_CLASS && program.layout.structures.get(instance);
    if (structure) return serveTemplate(structure, message, out);
    if (instance !== 1) return enip.PATH_DESTINATION_UNKNOWN;
    if (classId === codes.CLOCK_CLASS) return serveAttributes(this.clock, message, out);
    if (classId !== codes.PROGRAM_NAME_CLASS) return enip.PATH_DESTINATION_UNKNOWN;
    const { name } = program.settings;
    const get = (): unknown => out.u16le(name.length).append(Buffer.from(name));
    return serveAttributes({ 1: { get } }, message, out, [1]);
  }
}

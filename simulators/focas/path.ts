import { InputError, within } from "../../core/input/input-error.ts";
import { arrayOf, type DataType, SCALAR_TYPES } from "../../core/tags/data-type.ts";
import type { Logic } from "../../core/tags/logic.ts";
import { formatAddress, type Location } from "./address.ts";
import { ALARM_TYPES } from "./codes.ts";
import { type Field, NumberField, slotBytes, TextField } from "./field.ts";
import { longScale, type Scale, WORD } from "./layout.ts";
import { MacroTable } from "./macro-table.ts";
import { type Parameter, parameterFormat } from "./parameter.ts";
import type { DeviceSettings, PathSettings, TagSettings } from "./settings.ts";

/** In the order of the long status reply. */
const STATUS_WORDS = "aut run motion mstb emergency alarm edit warning o3dchk ext_opt restart";
/** By their numbers on the wire. */
const TIMERS = ["power_on", "operating", "cutting", "cycle", "free"];
const POSITIONS = ["absolute", "machine", "relative", "distance"] as const;
const UNIT_CODES = { mm: 0, inch: 1, degree: 2 };
const AXIS_NAMES_PARAMETER = 1020;
const MESSAGE_TYPES = 5;
/** On the wire. A name and a message leave room for the zero that ends them. */
export const TEXT_BYTES = { name: 36, comment: 64, message: 256 };
/** A timer's reply has 31 bits of minutes. */
const TIMER: Scale = { min: 0, max: 0x7fff_ffff * 60_000, decimals: 0 };

export type Position = (typeof POSITIONS)[number];

export interface Axis extends Record<Position | "load" | "current", NumberField> {
  name: string;
  unitCode: number;
}

export interface Spindle extends Record<"speed" | "load", NumberField> {
  name: string;
}

export interface Alarm {
  type: number;
  number: number;
  /** Counted from 1; 0 for none. */
  axis: number;
  text: Buffer;
  active: NumberField;
}

export interface Message {
  number: NumberField;
  text: TextField;
}

export interface StoredProgram {
  number: number;
  size: number;
  comment: TextField;
}

/** One path of the CNC: a set of axes that runs its own program. */
export class Path {
  readonly number: number;
  /** As system information spells it. */
  readonly machineType: string;
  /** By address, in lower case. */
  readonly fields = new Map<string, Field>();
  readonly axes: readonly Axis[];
  readonly spindles: readonly Spindle[];
  readonly status: readonly NumberField[];
  readonly retraceState: NumberField;
  readonly machineMode: NumberField;
  readonly feed: NumberField;
  readonly program: Record<"running" | "main" | "sequence", NumberField> & { name: TextField };
  readonly timers: readonly NumberField[];
  readonly messages: readonly Message[];
  readonly macros: MacroTable;
  /** In the profile's order. */
  readonly alarms: Alarm[] = [];
  readonly parameters = new Map<number, Parameter>();
  readonly directory: StoredProgram[] = [];
  private readonly device: DeviceSettings;
  private readonly logic: Logic;

  constructor(number: number, settings: PathSettings, device: DeviceSettings, logic: Logic) {
    this.number = number;
    this.device = device;
    this.logic = logic;
    this.machineType = settings.type === "mill" ? " M" : " T";
    this.macros = within(["device", "macros"], () => new MacroTable(device.macros, logic));
    const here = ["device", "paths", number - 1];
    this.axes = within([...here, "axes"], () => settings.axes.map((axis) => this.makeAxis(axis)));
    this.spindles = within([...here, "spindles"], () =>
      settings.spindles.map((name) => ({
        name,
        speed: this.addNumber(`${name}.speed`),
        load: this.addNumber(`${name}.load`),
      })),
    );
    this.status = STATUS_WORDS.split(" ").map((word) => this.addNumber(`status.${word}`, WORD));
    this.retraceState = this.addNumber("status.hdck", WORD);
    this.machineMode = this.addNumber("status.tmmode", WORD);
    this.feed = this.addNumber("feed");
    this.program = {
      running: this.addNumber("program.running"),
      main: this.addNumber("program.main"),
      sequence: this.addNumber("program.sequence"),
      name: this.addText("program.name", TEXT_BYTES.name),
    };
    this.timers = TIMERS.map((name) => this.addNumber(`timer.${name}`, TIMER));
    this.messages = Array.from({ length: MESSAGE_TYPES }, (_, type) => ({
      number: this.addNumber(`message${type}.number`, WORD),
      text: this.addText(`message${type}.text`, TEXT_BYTES.message),
    }));
    this.addAxisNames();
  }

  addressOf(location: Location): string {
    return formatAddress({ path: this.number, location });
  }

  fieldAt(location: Location): Field | undefined {
    return this.fields.get(this.addressOf(location).toLowerCase());
  }

  /** Alarms, parameters and programs exist because a tag names them. Undefined for the rest. */
  declare(location: Location, type: DataType, tag: TagSettings): Field | undefined {
    const address = this.addressOf(location);
    if (location.kind === "parameter")
      return this.addParameter(location.number, type, tag.decimals);
    if (location.kind === "program") {
      const comment = this.add(new TextField(address, TEXT_BYTES.comment, this.logic));
      this.directory.push({ number: location.number, size: tag.size ?? 0, comment });
      return comment;
    }
    if (location.kind !== "alarm") return undefined;
    const axis = this.axes.findIndex(({ name }) => name === location.axis) + 1;
    if (location.axis && !axis)
      throw new InputError(`there is no axis ${location.axis}`, ["address"]);
    const active = this.add(new NumberField(address, SCALAR_TYPES.bool, WORD, this.logic));
    const [typeNumber, text] = [ALARM_TYPES[location.type] as number, Buffer.from(tag.text ?? "")];
    this.alarms.push({ type: typeNumber, number: location.number, axis, text, active });
    return active;
  }

  private makeAxis(axis: PathSettings["axes"][number]): Axis {
    const own = typeof axis === "string" ? { name: axis } : axis;
    const { name, decimals = this.device.decimals, rotary } = own;
    const positions = POSITIONS.map((position) => [
      position,
      this.addNumber(`${name}.${position}`, longScale(decimals)),
    ]);
    return {
      name,
      unitCode: UNIT_CODES[rotary ? "degree" : this.device.unit],
      ...(Object.fromEntries(positions) as Record<Position, NumberField>),
      load: this.addNumber(`${name}.load`),
      current: this.addNumber(`${name}.current`, longScale(2)),
    };
  }

  private addAxisNames(): void {
    const type = arrayOf(SCALAR_TYPES.uint8, [{ lower: 0, count: this.axes.length }]);
    const { area } = this.addParameter(AXIS_NAMES_PARAMETER, type);
    const letters = this.axes.map(({ name }) => name.charCodeAt(0));
    area.bytes.set(slotBytes(letters));
  }

  private addParameter(number: number, type: DataType, decimals?: number): NumberField {
    const format = parameterFormat(type, this.axes.length, decimals, this.device.decimals);
    const address = this.addressOf({ kind: "parameter", number });
    const field = this.add(new NumberField(address, type, format.scale, this.logic));
    this.parameters.set(number, { sizeCode: format.sizeCode, field });
    return field;
  }

  private addNumber(name: string, scale = longScale()): NumberField {
    const isLong = scale.decimals === 0 && scale !== TIMER;
    const type = isLong ? SCALAR_TYPES.int32 : SCALAR_TYPES.float64;
    const address = this.addressOf({ kind: "named", name });
    return this.add(new NumberField(address, type, scale, this.logic));
  }

  private addText(name: string, bytes: number): TextField {
    return this.add(new TextField(this.addressOf({ kind: "named", name }), bytes - 1, this.logic));
  }

  private add<Added extends Field>(field: Added): Added {
    const key = field.address.toLowerCase();
    if (this.fields.has(key)) throw new InputError(`names ${field.address.split(".")[0]} twice`);
    this.fields.set(key, field);
    return field;
  }
}

import { InputError, within } from "../../../core/input/input-error.ts";
import type { Blueprint, Declaration } from "../../../core/simulator.ts";
import { alignUp } from "../../../core/tags/codec.ts";
import { type DataType, typeName } from "../../../core/tags/data-type.ts";
import type { Placement } from "../../../core/tags/tag.ts";
import type { TagTable } from "../../../core/tags/tag-table.ts";
import type { EnipProgram } from "../enip/processor.ts";
import { LogicArea, startInstructions } from "../instructions.ts";
import { type Address, followAddress, notAnAddress, parseAddress } from "./address.ts";
import { Layout } from "./layout.ts";
import { checkName } from "./names.ts";
import { type LogixSymbol, NO_ACCESS, READ_ONLY, READ_WRITE, Scope } from "./scope.ts";
import type { DeviceSettings, TagSettings } from "./settings.ts";
import { type Shape, typeWord } from "./shape.ts";

const PROGRAM_TYPE = 0x1068;
const ROUTINE_TYPE = 0x106d;
const TASK_TYPE = 0x1070;
const FIRST_MAJOR_WITH_INSTANCE_PATHS = 21;
const TIME_BASE_MS = 1;

export class LogixProgram implements EnipProgram {
  readonly tags: TagTable;
  readonly settings: DeviceSettings;
  readonly layout: Layout;
  readonly controller: Scope;
  /** Every tag of every scope. */
  readonly memory: LogicArea;
  readonly isMicro800: boolean;
  readonly hasMultipleService: boolean;
  readonly hasInstancePaths: boolean;
  private readonly shifts: number;
  private size = 0;

  constructor(blueprint: Blueprint<DeviceSettings, TagSettings>) {
    const { settings, declarations, tags, shifts } = blueprint;
    this.tags = tags;
    this.settings = settings;
    this.shifts = shifts;
    this.layout = new Layout(settings, shifts);
    this.controller = new Scope(shifts);
    this.isMicro800 = settings.family === "micro800";
    this.hasMultipleService = !this.isMicro800;
    this.hasInstancePaths =
      !this.isMicro800 && settings.identity.revision.major >= FIRST_MAJOR_WITH_INSTANCE_PATHS;

    const symbols = new Map<string, LogixSymbol | undefined>();
    for (const declaration of declarations) {
      symbols.set(
        declaration.name,
        within(["tags", declaration.name], () => this.declare(declaration)),
      );
    }
    if (!this.isMicro800) this.controller.add("Task:MainTask", TASK_TYPE);
    this.memory = within(["tags"], () => new LogicArea(blueprint.logic, this.size));
    blueprint.placeTags((declaration) => {
      const symbol = symbols.get(declaration.name);
      if (!symbol) return this.placePart(declaration);
      const cell = this.memory.cell(symbol.offset * 8, (symbol.shape as Shape).codec);
      return { address: symbol.address, type: declaration.type, cell };
    });
    for (const [name, symbol] of symbols) {
      if (symbol?.access === READ_WRITE && tags.named(name)?.access === "read")
        symbol.access = READ_ONLY;
    }
    tags.resolveAddress = (text) => this.resolve(parseAddress(text));
    startInstructions(declarations, tags, TIME_BASE_MS);
  }

  /** Undefined for a tag that is only a name for a part of another. */
  private declare({ name, type, settings }: Declaration<TagSettings>): LogixSymbol | undefined {
    const address = within(["address"], () => {
      const parsed = parseAddress(settings.address ?? name);
      if (!parsed) throw notAnAddress(settings.address ?? name);
      checkName(parsed.name, !parsed.program);
      return parsed;
    });
    if (address.path) {
      if (!settings.externalAccess && !settings.safety) return undefined;
      throw new InputError("externalAccess and safety are for a whole tag, not for a part of one");
    }
    const shape = within(["type"], () => this.layout.shapeOf(type));
    const symbol = within(["address"], () =>
      this.scopeFor(address.program).add(address.name, typeWord(shape)),
    );
    if (address.program)
      symbol.address = `${this.programNamed(address.program)?.name}.${address.name}`;
    symbol.shape = shape;
    symbol.offset = alignUp(this.size, Math.max(4, shape.codec.alignment / 8));
    symbol.isSafety = settings.safety ?? false;
    if (settings.externalAccess) symbol.access = NO_ACCESS;
    this.size = symbol.offset + shape.codec.bits / 8;
    return symbol;
  }

  private programNamed(name: string): LogixSymbol | undefined {
    return this.controller.names.named(`Program:${name}`);
  }

  private scopeFor(program: string | undefined): Scope {
    if (program === undefined) return this.controller;
    if (this.isMicro800) throw new InputError("a Micro800 shows clients no program tags");
    checkName(program);
    const symbol =
      this.programNamed(program) ?? this.controller.add(`Program:${program}`, PROGRAM_TYPE);
    if (!symbol.scope) {
      symbol.scope = new Scope(this.shifts);
      symbol.scope.add("Routine:MainRoutine", ROUTINE_TYPE);
    }
    return symbol.scope;
  }

  private placePart({ name, type, settings }: Declaration<TagSettings>): Placement {
    const address = parseAddress(settings.address ?? name);
    const part = within(["address"], () => this.resolve(address));
    if (!part) throw new InputError(`no tag has the address ${address?.name}`, ["address"]);
    if (!this.isStoredAlike(part.type, type)) {
      throw new InputError(`${part.address} is ${typeName(part.type)}`, ["type"]);
    }
    return { ...part, type };
  }

  private isStoredAlike(left: DataType, right: DataType): boolean {
    const [one, other] = [left, right].map((type) => this.layout.shapeOf(type)) as [Shape, Shape];
    return one.element.name === other.element.name && `${one.dimensions}` === `${other.dimensions}`;
  }

  private resolve(address: Address | undefined): Placement | undefined {
    if (!address) return undefined;
    const scope = address.program ? this.programNamed(address.program)?.scope : this.controller;
    const symbol = scope?.names.named(address.name);
    if (!symbol?.shape) return undefined;
    const { type, codec, offset, path } = followAddress(symbol.shape, address.path);
    const cell = this.memory.cell(symbol.offset * 8 + offset, codec);
    const access = symbol.access === READ_ONLY ? "read" : undefined;
    return { address: symbol.address + path, type, cell, access };
  }
}

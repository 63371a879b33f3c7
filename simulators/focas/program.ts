// From a profile to paths and PMC areas with their tags in place.

import { InputError, NotFoundError, within } from "../../core/input/input-error.ts";
import { unknownWord } from "../../core/input/suggest.ts";
import type { Blueprint } from "../../core/simulator.ts";
import { Area } from "../../core/tags/area.ts";
import { type DataType, SCALAR_TYPES } from "../../core/tags/data-type.ts";
import type { Logic } from "../../core/tags/logic.ts";
import type { Placement } from "../../core/tags/tag.ts";
import type { TagTable } from "../../core/tags/tag-table.ts";
import type { Program } from "../../core/wire.ts";
import {
  ADDRESS_FORMS,
  type Address,
  formatAddress,
  type Location,
  parseAddress,
} from "./address.ts";
import { PMC_AREAS, type PmcArea } from "./codes.ts";
import type { Field } from "./field.ts";
import { pmcCodec, SLOT_BYTES, slotCodec } from "./layout.ts";
import { MODELS, type Model } from "./models.ts";
import { Path } from "./path.ts";
import type { DeviceSettings, TagSettings } from "./settings.ts";

const PMC_SIZES: Record<PmcArea, number> = {
  G: 768,
  F: 768,
  Y: 128,
  X: 128,
  A: 250,
  R: 10_000,
  T: 500,
  K: 100,
  C: 400,
  D: 10_000,
};

/** The one kind of address that each of these keys is for. */
const OWN_KEYS = { text: "alarm", decimals: "parameter", size: "program" } as const;

/** Where a tag is being placed, a refusal points at its address. */
type Refuse = (message: string) => InputError;

export class FocasProgram implements Program {
  readonly tags: TagTable;
  readonly settings: DeviceSettings;
  readonly logic: Logic;
  readonly model: Model;
  readonly paths: readonly Path[];
  /** By their numbers on the wire. All paths share them. */
  readonly pmc: readonly Area[];

  constructor(blueprint: Blueprint<DeviceSettings, TagSettings>) {
    const { settings, tags, logic } = blueprint;
    this.tags = tags;
    this.settings = settings;
    this.logic = logic;
    this.model = MODELS[settings.model];
    this.paths = settings.paths.map((path, index) => new Path(index + 1, path, settings, logic));
    this.pmc = PMC_AREAS.map((name) => new Area(logic, settings.pmc[name] ?? PMC_SIZES[name]));
    blueprint.placeTags(({ type, settings: tag }) => this.placeTag(type, tag));
    for (const { directory } of this.paths) directory.sort((a, b) => a.number - b.number);
    tags.resolveAddress = (text) => this.resolve(text);
  }

  private placeTag(type: DataType, tag: TagSettings): Placement {
    const refuse: Refuse = (message) => new InputError(message, ["address"]);
    const address = within(["address"], () => parseAddress(tag.address));
    const { location } = address;
    for (const [key, kind] of Object.entries(OWN_KEYS)) {
      if (key in tag && location.kind !== kind) throw new InputError(`is for ${kind}s only`, [key]);
    }
    const path = this.pathOf(address, refuse);
    if (location.kind === "pmc") return this.placeInPmc(location, type, refuse);
    if (location.kind === "macro") return placeInMacros(path, location.number, type, refuse);
    const field = path.fieldAt(location) ?? path.declare(location, type, tag);
    if (field) return placeInField(field, type);
    const known = Array.from(path.fields.values(), (each) => each.address);
    throw refuse(`${unknownWord("address", tag.address, known)}; the forms are ${ADDRESS_FORMS}`);
  }

  /** For an address that somebody merely looks at. */
  private resolve(text: string): Placement | undefined {
    const address = parseAddress(text);
    const refuse: Refuse = (message) => new NotFoundError(message);
    const { location } = address;
    const path = this.pathOf(address, refuse);
    if (location.kind === "pmc") {
      const type = location.bit === undefined ? SCALAR_TYPES.uint8 : SCALAR_TYPES.bool;
      return this.placeInPmc(location, type, refuse);
    }
    if (location.kind === "macro") {
      return placeInMacros(path, location.number, SCALAR_TYPES.float64, refuse);
    }
    const field = path.fieldAt(location);
    if (field) return placeInField(field, field.type);
    // A member of a tag, such as sp1.speed, can look like an alarm.
    if (location.kind === "named" || this.tags.named(text.split(".")[0] as string))
      return undefined;
    throw refuse(`no tag in the profile declares the ${location.kind} ${formatAddress(address)}`);
  }

  private pathOf({ path: number, location }: Address, refuse: Refuse): Path {
    const path = this.paths[number - 1];
    if (!path) throw refuse(`path ${number} is not in device.paths`);
    if (location.kind === "pmc" && number > 1) throw refuse("all paths share the PMC; name none");
    return path;
  }

  private placeInPmc(
    location: Location & { kind: "pmc" },
    type: DataType,
    refuse: Refuse,
  ): Placement {
    const area = this.pmc[PMC_AREAS.indexOf(location.area)] as Area;
    const codec = pmcCodec(type);
    const isBits = codec.alignment === 1;
    if (location.bit !== undefined && !isBits) {
      throw new InputError(`a bit is bool, not ${type.name}`, ["type"]);
    }
    const bit = location.bit ?? 0;
    const address = formatAddress({
      path: 1,
      location: { ...location, bit: isBits ? bit : undefined },
    });
    const start = location.byte * 8 + bit;
    if (start + codec.bits > area.size * 8) {
      throw refuse(`${type.name} at ${address} passes the area's ${area.size} bytes in device.pmc`);
    }
    return { address, type, cell: area.cell(start, codec) };
  }
}

function placeInMacros(path: Path, number: number, type: DataType, refuse: Refuse): Placement {
  const codec = slotCodec(type, undefined);
  const address = path.addressOf({ kind: "macro", number });
  if (number === 0) throw refuse("#0 is always vacant");
  if (!path.macros.has(number, codec.bits / 8 / SLOT_BYTES)) {
    throw refuse(`${type.name} at ${address} is outside the ranges in device.macros`);
  }
  return { address, type, cell: path.macros.area.cell(number * SLOT_BYTES * 8, codec) };
}

function placeInField(field: Field, type: DataType): Placement {
  return { address: field.address, type, cell: field.area.cell(0, field.codecFor(type)) };
}

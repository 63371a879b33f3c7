import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { checkProfile, loader } from "../../rack/profiles.ts";
import { offline } from "../../test/support/offline.ts";
import { ROOT } from "../../test/support/paths.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { startForTest } from "../../test/support/simulators.ts";
import { FUZZ } from "../../test/support/stream-properties.ts";
import { InputError } from "../input/input-error.ts";

const HEAD = "version: 1\nsimulator: modbus\n";

async function problemIn(text, others = {}) {
  const folder = scratchFolder({ "p.yaml": text, ...others });
  const error = await checkProfile(join(folder, "p.yaml")).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replaceAll(join(folder, "/"), "");
}

async function tagsOf(files) {
  const plc = await startForTest(join(scratchFolder(files), Object.keys(files)[0]));
  return {
    plc,
    values: Object.fromEntries((await plc.tags()).map(({ name, value }) => [name, value])),
  };
}

describe("errors give file, line, column and cause", () => {
  it.each([
    [
      `${HEAD}tags:\n  a: { address: HR0, typ: int16, type: int16 }`,
      'p.yaml:4:22: tags.a.typ: unknown key "typ"; did you mean "type"?',
    ],
    [
      `${HEAD}tags:\n  a:\n    address: HR0\n    type: flot32`,
      'p.yaml:6:5: tags.a.type: unknown type "flot32"; did you mean "float32"?',
    ],
    [`${HEAD}tags:\n  a: { type: int16 }`, "p.yaml:4:3: tags.a.address: is required"],
    [
      `${HEAD}tags:\n  a: { address: HR0, type: "int8[2]", value: [1, 999] }`,
      "p.yaml:4:50: tags.a.value[1]: 999 is outside int8",
    ],
    [
      `${HEAD}tags:\n  a: { address: HR0, type: int32 }\n  b: { address: HR1, type: int16 }`,
      "p.yaml:5:8: tags.b.address: HR1 overlaps a at HR0; move it, or add overlaps: [a]",
    ],
    [
      `${HEAD}tags:\n  a: { address: HR0, type: int16 }\n  a: { address: HR1, type: int16 }`,
      "p.yaml:5:3: duplicated mapping key",
    ],
    [
      `${HEAD}device:\n  byteOrder: cdab`,
      'p.yaml:4:3: device.byteOrder: unknown value "cdab"; did you mean "CDAB"?',
    ],
    [`${HEAD}Tags: {}`, 'p.yaml:3:1: Tags: unknown key "Tags"; did you mean "tags"?'],
    [`${HEAD}tags:\n\ta: 1`, "p.yaml:4:1: tab characters"],
    ["version: 2\nsimulator: modbus", "p.yaml:1:1: version: this simrack reads version 1 only"],
    [
      "\nsimulator: modbsu",
      'p.yaml:2:1: simulator: unknown simulator "modbsu"; did you mean "modbus"?',
    ],
    [
      "extends: modbus/standart",
      'p.yaml:1:1: extends: unknown profile "modbus/standart"; did you mean "modbus/standard"?',
    ],
    ["extends: p.yaml", "p.yaml:1:1: extends: loops"],
    ["extends: modbus\ntags:\n  int61: null", "p.yaml:3:3: tags.int61: expected a map"],
    [
      "extends: modbus/gateway\nfaults:\n  - kind: drop\n  - kind: delay\n    ms: x",
      'p.yaml:5:5: faults[2].ms: "x" is not a duration',
    ],
    ['{\n"simulator": "modbus",\n"tags": 5\n}', "p.yaml:3:2: tags: expected a map"],
    ["- 1", "a profile is a map"],
    ["", "p.yaml"],
  ])("%j", async (text, message) => {
    expect(await problemIn(text)).toContain(message);
  });

  it("in the extended file, where that is the one at fault", async () => {
    const base = `${HEAD}tags:\n  a: { address: HR0, type: int16, value: x }`;
    expect(
      await problemIn("extends: base.yaml\ntags: { a: { address: HR5 } }", { "base.yaml": base }),
    ).toMatch(/^base\.yaml:4:35: /);
  });

  it("for several mistakes at once", async () => {
    expect((await problemIn(`${HEAD}tags:\n  a: {}\n  b: {}`)).split("\n")).toHaveLength(4);
  });

  it("for a file that is not UTF-8, or whose aliases multiply", async () => {
    expect(await problemIn(Buffer.from(`\ufeff${HEAD}`, "utf16le"))).toContain("save it as UTF-8");
    const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(await problemIn(["k0: &a0 [1]", ...levels].join("\n"))).toContain(
      "more than 5000000 values",
    );
  });

  it("for any damaged profile", async () => {
    const text = readFileSync(join(ROOT, "profiles/modbus/starter.yaml"), "utf8");
    const { instance } = await offline("modbus");
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(6),
      fc.constantFrom(...'{}[]:,-&*!#"\n 09ax', "null", ""),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
        const damaged = edits.reduce(
          (rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length),
          text,
        );
        await instance.download(damaged, false).catch((error) => {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^profile(:\d+:\d+)?: /);
        });
        for (const tag of instance.program.tags.all()) tag.read();
      }),
      FUZZ,
    );
  });
});

describe("extends", () => {
  it("keeps a section whose heading has nothing under it, and clears a list with []", async () => {
    const { plc } = await tagsOf({
      "p.yaml": "extends: modbus/gateway\ndevice:\ntags:\nfaults: []",
    });
    expect([(await plc.getTag("2:HR2")).value, await plc.faults()]).toEqual([305419896, []]);
  });

  it("removes every inherited tag with a star", async () => {
    const { values } = await tagsOf({
      "top.yaml": 'extends: modbus/meter\ntags:\n  "*": null\n  own: { address: HR0, type: int16 }',
    });
    expect(values).toEqual({ own: 0 });
  });

  it("merges maps, removes with null, replaces a signal by a value, and adds to lists", async () => {
    const { plc, values } = await tagsOf({
      "top.yaml":
        "extends: middle.json\ntags:\n  ramp_int: { value: 7 }\n  int32: null\nfaults:\n  - { kind: drop }",
      "middle.json": '{ "extends": "modbus/gateway", "tags": { "int16": { "address": "HR9" } } }',
    });
    await plc.setClock({ advance: "5s" });
    expect([values.int16, (await plc.getTag("HR9")).name, "int32" in values]).toEqual([
      -12345,
      "int16",
      false,
    ]);
    expect((await plc.getTag("ramp_int")).value).toBe(7);
    expect((await plc.faults()).map(({ kind }) => kind)).toEqual(["delay", "drop"]);
  });
});

describe("files as people save them", () => {
  it("take a BOM, CRLF, empty sections, any letter case in types and addresses, and big integers", async () => {
    const text = `\ufeff${HEAD}device:\nfaults:\ntags:\n  a: { address: hr 0x10, type: Int64, value: -9007199254740993 }\n`;
    expect((await tagsOf({ "p.yaml": text.replaceAll("\n", "\r\n") })).values).toEqual({
      a: "-9007199254740993",
    });
  });

  it("may overlap on purpose, and then share their memory", async () => {
    const tags =
      "word: { address: HR0, type: uint16, value: 2 }, low: { address: HR0.0, type: bool, value: true, overlaps: [word] }";
    expect((await tagsOf({ "p.yaml": `${HEAD}tags: { ${tags} }` })).values).toEqual({
      word: 3,
      low: true,
    });
  });

  it("replay a recording that lies beside them", async () => {
    const profile = `${HEAD}tags:\n  a: { address: HR0, type: float32, signal: { kind: replay, file: run.csv } }`;
    const { plc } = await tagsOf({
      "p.yaml": profile,
      "run.csv": "\ufeffTime;Level\r\n0;1,5\r\n2;2,5\r\n",
    });
    await plc.setClock({ advance: "2s" });
    expect((await plc.getTag("a")).value).toBe(2.5);
    expect(await problemIn(profile, { "run.csv": "time,a\n0,1\nx,2" })).toMatch(
      /^p\.yaml:4:\d+: .*run\.csv: line 3: /,
    );
  });
});

describe("the shipped profiles", () => {
  const isValid = new Ajv2020({ strict: false }).compile(
    JSON.parse(readFileSync(join(ROOT, "dist/profile.schema.json"), "utf8")),
  );

  it.each(loader.shippedNames())("%s loads, and fits the published schema", async (name) => {
    expect((await checkProfile(name)).profile.description).toBeTruthy();
    isValid(load(readFileSync(join(ROOT, "profiles", `${name}.yaml`), "utf8")));
    expect(isValid.errors).toBeNull();
  });

  it.each([
    { tags: { a: { adress: "HR0" } } },
    { tags: { a: { signal: { kind: "sine" } } } },
    { faults: [{ kind: "dely" }] },
    { device: { byteOrder: "ACBD" } },
  ])("have a schema that refuses %j", (profile) => {
    expect(isValid({ simulator: "modbus", ...profile })).toBe(false);
  });
});

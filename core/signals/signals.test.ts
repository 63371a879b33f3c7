import { describe, expect, it } from "vitest";
import { modbusDevice } from "../../simulators/modbus/testing/frames.ts";
import { startForTest } from "../../test/support/simulators.ts";

const moving = (signal, type = "int16", address = "HR0") => ({ address, type, signal });

async function valuesAt(times, tag, seed = 1) {
  const plc = await startForTest({ simulator: "modbus", tags: { tag } }, { seed });
  const values = [];
  for (const time of times) {
    await plc.setClock({ advance: time - (await plc.getClock()).now });
    values.push((await plc.getTag("tag")).value);
  }
  return values;
}

it.each([
  [{ kind: "ramp", max: 2, step: "1s" }, [0, 999, 1000, 2000, 3000], [0, 0, 1, 2, 0]],
  [{ kind: "ramp", min: 32766 }, [100, 200], [32767, -32768]],
  [{ kind: "ramp", max: 10, by: -5 }, [0, 100, 200, 300], [10, 5, 0, 10]],
  [{ kind: "ramp", min: 10, max: 20, period: "1s" }, [0, 550, 1000], [10, 15, 10]],
  [{ kind: "sine", min: 0, max: 100, period: "4s" }, [0, 1000, 3000], [50, 100, 0]],
  [{ kind: "sine", min: 0, max: 100, period: "4s", phase: "1s" }, [0], [100]],
  [{ kind: "toggle", every: 250, start: true }, [249, 250, 500], [1, 0, 1]],
  [{ kind: "steps", values: [5, 6] }, [999, 1000, 2000], [5, 6, 5]],
  [
    { kind: "steps", states: [{ value: 1, for: 30 }, { value: 2 }], loop: false },
    [29, 30, 9000],
    [1, 2, 2],
  ],
  [
    {
      kind: "replay",
      samples: [
        [0, 1],
        ["1s", 2],
        ["3s", 3],
      ],
    },
    [999, 2999, 4999, 5000],
    [1, 2, 3, 1],
  ],
  [{ kind: "expression", expression: "t * 10" }, [0, 250], [0, 2]],
])("%j at %j gives %j", async (signal, times, values) => {
  expect(await valuesAt(times, moving(signal))).toEqual(values);
});

it("drives each element of an array", async () => {
  expect(
    await valuesAt([2000], moving({ kind: "expression", expression: "t + i" }, "int16[3]")),
  ).toEqual([[2, 3, 4]]);
});

it("draws random values that depend on seed and time alone", async () => {
  const tag = moving({ kind: "random", min: 1, max: 6 });
  const times = Array.from({ length: 600 }, (_, step) => step * 100);
  const rolls = await valuesAt(times, tag);
  for (let face = 1; face <= 6; face++)
    expect(Math.abs(rolls.filter((roll) => roll === face).length - 100)).toBeLessThan(35);
  expect(await valuesAt(times.slice(590), tag)).toEqual(rolls.slice(590));
  expect(await valuesAt(times, tag, 2)).not.toEqual(rolls);
});

describe("writes to a signal", () => {
  const tags = { ramp: moving({ kind: "ramp", step: "1s" }, "int32") };

  it("by a client stand until its next step, even when they cover half of it", async () => {
    const { ask, plc } = await modbusDevice({ tags });
    await plc.setClock({ advance: 5000 });
    ask("06 0000 0001");
    await plc.setClock({ advance: 999 });
    expect(ask("03 0000 0002")).toBe("03 04 00 01 00 05");
    await plc.setClock({ advance: 1 });
    expect(ask("03 0000 0002")).toBe("03 04 00 00 00 06");
  });

  it("through the admin API hold it, by any address inside it", async () => {
    const { plc } = await modbusDevice({ tags });
    await plc.setTag("HR1", 77);
    await plc.setClock({ advance: 5000 });
    expect(await plc.getTag("ramp")).toMatchObject({ value: 77, held: true });
    expect(await plc.releaseTag("ramp")).toMatchObject({ value: 5, held: false });
  });
});

describe("expressions over tags", () => {
  const computed = (address, expression) =>
    moving({ kind: "expression", expression }, "int32", address);

  it("follow a write at once, even on a paused clock, but not while stopped", async () => {
    const tags = { input: { address: "HR0", type: "int16" }, twice: computed("HR2", "input * 2") };
    const { ask, plc } = await modbusDevice({ tags });
    ask("06 0000 0004");
    await plc.action("stop");
    ask("06 0000 0005");
    expect((await plc.getTag("twice")).value).toBe(8);
    await plc.action("run");
    expect((await plc.getTag("twice")).value).toBe(10);
  });

  it("compute each tag of a lattice once", async () => {
    const tags = { x0: { address: "HR0", type: "int32", value: 3 } };
    for (let level = 1; level <= 90; level++)
      tags[`x${level}`] = computed(`HR${level * 2}`, `(x${level - 1} + x${level - 1}) / 2`);
    expect((await (await modbusDevice({ tags })).plc.getTag("x90")).value).toBe(3);
  });

  it("may not loop", async () => {
    await expect(
      modbusDevice({ tags: { a: computed("HR0", "b"), b: computed("HR2", "HR1") } }),
    ).rejects.toThrow("a > b > a");
  });
});

it.each([
  [{ kind: "sine", max: 40000, period: 1 }, "signal.max: 40000 is outside int16"],
  [{ kind: "sine", period: 0 }, "must be longer than 0"],
  [{ kind: "ramp", min: 5, max: 1 }, "must not be below min"],
  [{ kind: "ramp", period: 5 }, "a period needs a max"],
  [{ kind: "steps", values: [1, "x"] }, "signal.values[1]: expected a whole number"],
  [
    {
      kind: "replay",
      samples: [
        [5, 1],
        [4, 1],
      ],
    },
    "the next sample is earlier",
  ],
  [{ kind: "sin" }, 'did you mean "sine"?'],
])("refuses %j", async (signal, message) => {
  await expect(modbusDevice({ tags: { tag: moving(signal) } })).rejects.toThrow(message);
});

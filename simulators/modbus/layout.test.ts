import { expect, it } from "vitest";
import { modbusDevice, spaced } from "./testing/frames.ts";

const types = {
  Mode: { enum: { off: 0, auto: 258 } },
  Motor: { struct: { running: "bool", speed: "float32", mode: "Mode" } },
};

it.each([
  ["uint32", 0x0a0b0c0d, { byteOrder: "ABCD" }, "0a0b 0c0d"],
  ["uint32", 0x0a0b0c0d, { byteOrder: "CDAB" }, "0c0d 0a0b"],
  ["uint32", 0x0a0b0c0d, { byteOrder: "BADC" }, "0b0a 0d0c"],
  ["uint32", 0x0a0b0c0d, { byteOrder: "DCBA" }, "0d0c 0b0a"],
  ["uint16", 0x0a0b, { byteOrder: "CDAB" }, "0a0b"],
  ["uint16", 0x0a0b, { byteOrder: "BADC" }, "0b0a"],
  ["uint64", "72623859790382856", { byteOrder: "CDAB" }, "0708 0506 0304 0102"],
  ["int64", "-2", {}, "ffff ffff ffff fffe"],
  ["float32", -2.5, { byteOrder: "DCBA" }, "0000 20c0"],
  ["float32", "-Infinity", {}, "ff80 0000"],
  ["float64", 1.5, {}, "3ff8 0000 0000 0000"],
  ["int8", -2, {}, "fffe"],
  ["bool", true, {}, "0001"],
  ["bcd16", 1234, {}, "1234"],
  ["bcd32", 12345678, { byteOrder: "CDAB" }, "5678 1234"],
  ["string(5)", "abc", {}, "6162 6300 0000"],
  ["string(3)", "abc", { stringOrder: "low-first" }, "6261 0063"],
  ["string(4)", "ü", {}, "c3bc 0000"],
  ["wstring(2)", "温", {}, "6e29 0000"],
  ["string(1)[2]", ["a", "b"], {}, "6100 6200"],
  ["datetime", "2024-02-29T12:34:56.000Z", {}, "65e0 79f0"],
  ["time_of_day", "00:00:01.000", {}, "0000 03e8"],
  ["Motor", { running: true, speed: 1, mode: "auto" }, {}, "0001 3f80 0000 0102"],
])("%s %j with %j is %s, read and written", async (type, value, orders, registers) => {
  const count = spaced(registers).split(" ").length / 2;
  const tags = {
    given: { address: "HR0", type, value, ...orders },
    blank: { address: "HR10", type, ...orders },
  };
  const { ask, plc } = await modbusDevice({ types, tags });
  const byteCount = (count * 2).toString(16).padStart(2, "0");
  expect(ask(`03 0000 000${count}`)).toBe(spaced(`03 ${byteCount} ${registers}`));
  ask(`10 000a 000${count} ${byteCount} ${registers}`);
  expect((await plc.getTag("blank")).value).toEqual(value);
});

it("numbers a register's bits from its least significant", async () => {
  const bit = (number) => ({ address: `HR0.${number}`, type: "bool", value: true });
  const { ask } = await modbusDevice({ tags: { low: bit(0), high: bit(14) } });
  expect(ask("03 0000 0001")).toBe("03 02 40 01");
});

it.each([
  [{ address: "40001", type: "int16" }, '"40001" is not an address; write C0, DI0, HR0'],
  [{ address: "HR65535", type: "int32" }, "passes the last address, 65535"],
  [{ address: "C0", type: "int16" }, "hold bool, not int16"],
  [{ address: "HR0.16", type: "bool" }, "numbered 0 to 15"],
  [{ address: "HR0.1", type: "int16" }, "a bit of a register is bool"],
  [{ address: "2:HR0", type: "int16" }, "unit 2 is not in device.units"],
  [{ address: "FR1:0", type: "int16" }, "file 1 is not in device.files"],
  [{ address: "HR0", type: "string" }, "needs a length"],
  [{ address: "HR0", type: "string(2)", value: "üü" }, "takes 4 bytes, and the tag holds 2"],
  [{ address: "HR0", type: "bcd16", value: 10000 }, "holds 0 to 9999"],
  [{ address: "IR0", type: "int16", access: "read-write" }, "clients cannot write IR0"],
])("refuses %j", async (tag, message) => {
  await expect(modbusDevice({ tags: { tag } })).rejects.toThrow(message);
});

import { createRequire } from "node:module";
import { Controller, TagGroup } from "st-ethernet-ip";
import { expect, it, onTestFinished } from "vitest";
import { startForTest } from "../../../test/support/simulators.ts";

it("lets st-ethernet-ip use a nested UDT, a group, an array's size and the clock", async () => {
  const plc = await startForTest("cip");
  createRequire(import.meta.url)("st-ethernet-ip/dist/config").EIP_PORT = plc.port;
  const client = new Controller();
  onTestFinished(() => void client.destroy());
  await client.connect("127.0.0.1");

  const motor = client.newTag("Motor1");
  await client.readTag(motor);
  expect(motor.value).toMatchObject({ Running: true, Limits: { High: 1800 }, Name: "Conveyor" });
  motor.value = { ...motor.value, Starts: 8 };
  await client.writeTag(motor);
  expect((await plc.getTag("motor")).value).toMatchObject({ Starts: 8, Name: "Conveyor" });

  const group = new TagGroup();
  const tags = [client.newTag("iTest"), client.newTag("Step", "MainProgram")];
  for (const tag of tags) group.add(tag);
  await client.readTagGroup(group);
  expect(tags.map(({ value }) => value)).toEqual([-12345, 3]);

  expect(await client.getTagArraySize(client.newTag("aiTest"))).toBe(10);
  await client.readWallClock();
  expect(client.properties.time).toEqual(new Date(2025, 0, 1));
});

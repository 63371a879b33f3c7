import { expect, it } from "vitest";
import { startToy } from "./testing/toy.ts";

it("sets tags before the next request in the same read, and sets off no other reaction", async () => {
  const reactions = [
    { when: "a", if: "a > 3", set: { b: { expression: "a * 2" } } },
    { when: "b", set: { a: 0 } },
  ];
  const client = await (await startToy({ reactions })).connect();
  client.say("1 write a=3", "2 read b", "3 write a=4", "4 read a b");
  const replies = [
    await client.hear(),
    await client.hear(),
    await client.hear(),
    await client.hear(),
  ];
  expect([replies[1], replies[3]]).toEqual(["2 b=2", "4 a=4 b=8"]);
});

it("arms a fault and runs an action, also for a write through the admin API", async () => {
  const toy = await startToy({
    reactions: [{ when: "a", fault: { kind: "error", count: 1 }, action: "stop" }],
  });
  await toy.setTag("a", 1);
  await toy.setTag("a", 1);
  expect([(await toy.faults()).length, (await toy.info()).running]).toEqual([1, false]);
  expect(await (await toy.connect()).ask("1 read b")).toBe("1 b=error:4");
});

it("can arm a fault for each of any number of writes", async () => {
  const toy = await startToy({ reactions: [{ when: "a", fault: { kind: "error", count: 1 } }] });
  const client = await toy.connect();
  for (let round = 0; round < 1010; round++) {
    await toy.setTag("a", 1);
    expect(await client.ask("1 read b")).toBe("1 b=error:4");
  }
});

it.each([
  [{ when: "z", set: { a: 1 } }, 'reactions[0].when: unknown tag "z"'],
  [{ when: "a" }, "does nothing"],
  [{ when: "a", set: { b: 300 } }, "reactions[0].set.b: 300 is outside uint8"],
  [{ when: "a", fault: { kind: "delay" } }, "reactions[0].fault.ms: is required"],
  [
    { when: "a", action: "rebot" },
    'reactions[0].action: unknown action "rebot"; did you mean "reboot"?',
  ],
  [{ when: "a", action: "reboot", args: { s: 1 } }, "reactions[0].args.s: unknown key"],
])("refuses %j", async (reaction, message) => {
  await expect(startToy({ reactions: [reaction] })).rejects.toThrow(message);
});

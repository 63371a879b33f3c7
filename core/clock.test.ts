import { expect, it, onTestFinished } from "vitest";
import { Clock } from "./clock.ts";

function makeClock(paused = true) {
  const clock = new Clock({ epoch: 1000, paused });
  onTestFinished(() => clock.reset());
  return clock;
}

function everyMs(clock, onTick) {
  const tick = () => {
    onTick(clock.now());
    clock.at(clock.now() + 1, tick);
  };
  clock.at(1, tick);
}

it("fires what falls due in order, each at its own time, and no further", async () => {
  const clock = makeClock();
  const fired = [];
  const note = (name) => () => fired.push([name, clock.now()]);
  clock.at(30, note("late"));
  clock.at(10, () => clock.at(15, note("nested")));
  clock.at(10, note("second"));
  clock.at(12, note("cancelled"))();
  clock.at(20, note("last"));
  await clock.advance(20);
  expect(fired).toEqual([
    ["second", 10],
    ["nested", 15],
    ["last", 20],
  ]);
  expect([clock.now(), clock.date()]).toEqual([20, 1020]);
});

it("lets one timer cancel another that is due at the same time", async () => {
  const clock = makeClock();
  let hasFired = false;
  clock.at(5, () => cancel());
  const cancel = clock.at(5, () => {
    hasFired = true;
  });
  await clock.advance(5);
  expect(hasFired).toBe(false);
});

it("skips no timer at a speed that it cannot keep", async () => {
  const clock = makeClock();
  const times = [];
  await new Promise((resolve) => {
    everyMs(clock, (time) => times.push(time) === 100_000 && resolve());
    clock.configure({ paused: false, speed: 1e6 });
  });
  clock.configure({ paused: true });
  expect(times.every((time, index) => time === index + 1)).toBe(true);
  expect(Math.floor(clock.now())).toBe(times.length);
});

it("gives other work a turn during a long advance, which a reset cuts short", async () => {
  const clock = makeClock();
  everyMs(clock, () => {});
  const advancing = clock.advance(1e12);
  await new Promise(setImmediate);
  expect(clock.now()).toBeGreaterThan(0);
  clock.reset();
  await advancing;
  expect(clock.now()).toBe(0);
});

it("adds up advances that overlap", async () => {
  const clock = makeClock();
  everyMs(clock, () => {});
  await Promise.all([clock.advance(150_000), clock.advance(150_000)]);
  expect(clock.now()).toBe(300_000);
});

it("stands still within one moment, and while paused", () => {
  const clock = makeClock(false);
  clock.atOneMoment(() => expect(clock.now()).toBe(clock.now()));
  clock.configure({ paused: true });
  expect(clock.now()).toBeGreaterThan(0);
  expect(clock.now()).toBe(clock.now());
});

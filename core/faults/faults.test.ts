// What the contract suite cannot show through clients that send one request at a time.

import { createServer } from "node:net";
import { describe, expect, it } from "vitest";
import { listenOn } from "../listener/bind.ts";
import { startToy } from "../testing/toy.ts";

/** The places, from 1, of the reads on which a fault fires. */
async function firings(timing, reads = 10, seed = 1) {
  const toy = await startToy({}, seed);
  const clients = [await toy.connect(), await toy.connect()];
  await toy.addFault({ kind: "error", ...timing });
  const places = [];
  for (let place = 1; place <= reads; place++) {
    if ((await clients[place % 2].ask("1 read a")).includes("error")) places.push(place);
  }
  expect((await toy.getFault(1)).fired).toBe(places.length);
  return places;
}

const arrived = (toy, count) => toy.verify({ atLeast: count, withinMs: 5000 });

describe("timing, counted across connections", () => {
  it.each([
    [{ skip: 2, count: 1 }, [3]],
    [{ count: 2 }, [1, 2]],
    [{ every: 3 }, [3, 6, 9]],
    [{ skip: 1, every: 2, count: 3 }, [3, 5, 7]],
  ])("%j fires on %j", async (timing, places) => {
    expect(await firings(timing)).toEqual(places);
  });

  it("draws the same share for the same seed, and another for another", async () => {
    const draw = (seed) => firings({ probability: 0.25 }, 400, seed);
    const places = await draw(1);
    expect(Math.abs(places.length - 100)).toBeLessThan(30);
    expect(await draw(1)).toEqual(places);
    expect(await draw(2)).not.toEqual(places);
  });

  it("ends after its duration, and lets go of what it froze", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "freeze", duration: 30 });
    expect(await client.ask("1 read a")).toBe("1 a=1");
    expect(await toy.getFault(1)).toMatchObject({ active: false });
  });
});

describe("matching", () => {
  it("refuses only the item that touches the tag, and the first fault's code wins", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "error", code: "Denied", match: { tag: "b" } });
    await toy.addFault({ kind: "bad-quality", match: { tag: "b" } });
    expect(await client.ask("1 read a b")).toBe("1 a=1 b=error:3");
    expect(await client.ask("2 write a=5 b=6")).toBe("2 a=ok b=error:3");
    expect((await toy.tags()).map(({ value }) => value)).toEqual([5, 2, 0]);
    expect((await toy.faults()).map(({ fired }) => fired)).toEqual([2, 1]);
  });

  it("tells clients apart by id, and by address and port", async () => {
    const toy = await startToy();
    const clients = [];
    for (let count = 0; count < 3; count++) {
      clients.push(await toy.connect());
      await clients[count].ask("0 read");
    }
    await toy.addFault({ kind: "error", code: 1, match: { client: 1 } });
    await toy.addFault({
      kind: "error",
      code: 2,
      match: { client: `127.0.0.1:${clients[1].raw.socket.localPort}` },
    });
    expect(await Promise.all(clients.map((client) => client.ask("1 read a")))).toEqual([
      "1 a=error:1",
      "1 a=error:2",
      "1 a=1",
    ]);
  });

  it("follows its tag when a download moves it", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "error", match: { tag: "b" } });
    await toy.action("download", { shift: true });
    expect((await toy.getTag("a")).address).toBe("@1");
    expect(await client.ask("1 read a b")).toBe("1 a=1 b=error:4");
  });

  it.each([
    [{ kind: "dely" }, 'kind: unknown kind "dely"; did you mean "delay"?'],
    [{ kind: "delay" }, "ms: is required"],
    [{ kind: "delay", ms: "soon" }, 'ms: "soon" is not a duration'],
    [{ kind: "drop", aply: true }, 'did you mean "apply"?'],
    [{ kind: "drop", match: { op: "raed" } }, 'match.op: unknown op "raed"; did you mean "read"?'],
    [
      { kind: "drop", match: { tag: "tock" } },
      'match.tag: unknown tag "tock"; did you mean "tick"?',
    ],
    [{ kind: "drop", match: { unit: 1 } }, "toy has no units"],
    [{ kind: "drop", match: { client: "me" } }, "match.client: expected an IP address"],
    [{ kind: "drop", match: { client: "999.1.1.1" } }, "match.client: expected an IP address"],
    [{ kind: "error", code: 10 }, "code: must be 1 to 9"],
    [{ kind: "stale", match: { op: "write" } }, "fires only on a read"],
    [{ kind: "deaf", ms: 1, match: { tag: "a" } }, "matched by client only"],
    [{ kind: "refuse", count: 1 }, "use duration"],
    [{ kind: "wrong-id" }, "carry no id"],
    [{ kind: "split" }, "give either at or size"],
    [{ kind: "pad", after: "0" }, "pairs of hex digits"],
  ])("refuses %j, which could never fire", async (fault, message) => {
    const toy = await startToy();
    await expect(toy.addFault(fault)).rejects.toThrow(message);
    expect(await toy.faults()).toEqual([]);
  });
});

describe("the order of replies", () => {
  it.each([
    [false, ["1 a=1", "2 b=2"]],
    [true, ["2 b=2", "1 a=1"]],
  ])("with overtake %s is %j", async (overtake, order) => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "delay", ms: "1h", overtake, count: 1 });
    client.say("1 read a", "2 read b");
    await arrived(toy, 2);
    await toy.clearFaults();
    expect([await client.hear(), await client.hear()]).toEqual(order);
  });

  it("is kept by hold, which lets each reply go at the next request", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "hold" });
    client.say("1 read a");
    await arrived(toy, 1);
    expect([await client.ask("2 read a"), await client.ask("3 read a")]).toEqual([
      "1 a=1",
      "2 a=1",
    ]);
  });

  it("is kept by merge, which sends groups in one segment", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    const segments = [];
    client.raw.socket.on("data", (chunk) => segments.push(`${chunk}`));
    await toy.addFault({ kind: "merge", replies: 3 });
    for (let id = 1; id <= 6; id++) {
      client.say(`${id} read`);
      await arrived(toy, id);
      if (id % 3 === 0) await client.raw.receive(6);
    }
    expect(segments).toEqual(["1\n2\n3\n", "4\n5\n6\n"]);
  });

  it("sends a late reply before the FIN that follows it, and serves nothing after", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await toy.addFault({ kind: "delay", ms: 10, count: 1 });
    await toy.addFault({ kind: "close", skip: 1 });
    client.say("1 read a", "2 read a", "3 write a=9");
    expect([await client.hear(), await client.raw.ended]).toEqual(["1 a=1", "fin"]);
    expect((await toy.getTag("a")).value).toBe(1);
  });
});

describe("damage", () => {
  it.each([
    [
      [{ kind: "truncate", at: 2 }, { kind: "pad", after: "0a" }, { kind: "duplicate" }],
      "1 \n1 \n",
    ],
    [
      [
        { kind: "pad", before: "2b 2b" },
        { kind: "corrupt", at: 0, xor: 1 },
      ],
      "*+1 a=1\n",
    ],
    [
      [
        { kind: "corrupt", at: 0, xor: 1 },
        { kind: "pad", before: "2b" },
      ],
      "+0 a=1\n",
    ],
    [
      [
        { kind: "corrupt", at: 500, xor: 0x2b },
        { kind: "split", size: 2, ms: 1 },
      ],
      "1 a=1!",
    ],
  ])("by %j applies in that order", async (faults, expected) => {
    const toy = await startToy({ faults });
    const client = await toy.connect();
    client.say("1 read a");
    expect(`${await client.raw.receive(expected.length)}`).toBe(expected);
  });

  it.each([
    { kind: "split", size: 1, ms: "1h" },
    { kind: "throttle", bytesPerSecond: 0.001 },
  ])("by $kind loses no bytes when the fault is removed halfway", async (fault) => {
    const toy = await startToy({ faults: [fault] });
    const client = await toy.connect();
    client.say("1 read a");
    await arrived(toy, 1);
    await toy.removeFault(1);
    expect(await client.hear()).toBe("1 a=1");
  });
});

describe("faults on tags", () => {
  it("stale repeats the last value that a client was shown", async () => {
    const toy = await startToy({ faults: [{ kind: "stale", skip: 1, count: 2 }] });
    const client = await toy.connect();
    const seen = [];
    for (let count = 0; count < 4; count++) {
      await toy.setClock({ advance: "1s" });
      seen.push(await client.ask("1 read tick"));
    }
    expect(seen).toEqual(["1 tick=1", "1 tick=1", "1 tick=1", "1 tick=4"]);
  });

  it("ignore-write loses only the matched tag, and sets off no reaction", async () => {
    const reactions = [{ when: "a", set: { tick: 9 } }];
    const toy = await startToy({
      reactions,
      faults: [{ kind: "ignore-write", match: { tag: "a" } }],
    });
    expect(await (await toy.connect()).ask("1 write a=5 b=6")).toBe("1 a=ok b=ok");
    expect((await toy.tags()).map(({ value }) => value)).toEqual([1, 6, 0]);
  });
});

describe("faults on connections", () => {
  it("blackhole with a count takes one connection for good, and spares the next", async () => {
    const toy = await startToy({ faults: [{ kind: "blackhole", count: 1 }] });
    const lost = await toy.connect();
    lost.say("1 read a", "2 write a=5");
    await arrived(toy, 2);
    expect(await (await toy.connect()).ask("3 read a")).toBe("3 a=1");
    await toy.clearFaults();
    expect(await lost.ask("4 read a")).toBe("4 a=1");
  });

  it("freeze answers everything in order after the thaw", async () => {
    const toy = await startToy({ faults: [{ kind: "freeze", match: { op: "write" } }] });
    const client = await toy.connect();
    client.say("1 read a", "2 write a=5", "3 read a");
    expect(await client.hear()).toBe("1 a=1");
    client.say("4 read b");
    await toy.clearFaults();
    expect([await client.hear(), await client.hear(), await client.hear()]).toEqual([
      "2 a=ok",
      "3 a=5",
      "4 b=2",
    ]);
  });

  it("freeze journals requests as they arrive, and notices a client that leaves", async () => {
    const toy = await startToy({ connections: { max: 1 }, faults: [{ kind: "freeze", count: 1 }] });
    const frozen = await toy.connect();
    frozen.say("1 write a=5", "2 read a");
    expect(await arrived(toy, 2)).toEqual({ ok: true });
    expect((await toy.journal()).entries.map(({ waiting }) => waiting)).toEqual([true, true]);
    frozen.raw.socket.destroy();
    expect(await (await toy.connect()).ask("3 read a")).toBe("3 a=1");
  });

  it("input that is lost uses up no other fault", async () => {
    const toy = await startToy({
      faults: [
        { kind: "close", count: 1 },
        { kind: "deaf", ms: "1h" },
      ],
    });
    (await toy.connect()).say("1 read a");
    await arrived(toy, 1);
    expect((await toy.faults()).map(({ fired }) => fired)).toEqual([0, 1]);
  });

  it("close can be delayed, and lets a merged reply go first", async () => {
    const late = { kind: "delay", ms: "1h", skip: 1 };
    const toy = await startToy({
      faults: [{ kind: "merge", replies: 3 }, { kind: "close", skip: 1 }, late],
    });
    const client = await toy.connect();
    client.say("1 read a", "2 read a");
    expect([await client.hear(), (await toy.connections()).open]).toEqual(["1 a=1", 1]);
    await toy.removeFault(3);
    expect(await client.raw.ended).toBe("fin");
  });

  it.each(["delay", "freeze"])(
    "a reaction's FIN waits for the reply that %s keeps back",
    async (kind) => {
      const reactions = [{ when: "a", action: "disconnect", args: { client: "writer" } }];
      const toy = await startToy({
        reactions,
        faults: [kind === "delay" ? { kind, ms: "1h" } : { kind }],
      });
      const client = await toy.connect();
      client.say("1 write a=5", "2 write b=5");
      await arrived(toy, 1);
      await toy.clearFaults();
      expect([await client.hear(), await client.raw.ended, (await toy.getTag("b")).value]).toEqual([
        "1 a=ok",
        "fin",
        2,
      ]);
    },
  );

  it("refuse says so when the port cannot be had again, and a reset tries once more", async () => {
    const toy = await startToy({ faults: [{ kind: "refuse" }] });
    const squatter = createServer();
    await listenOn(squatter, { host: "127.0.0.1", port: toy.port });
    await expect(toy.clearFaults()).rejects.toThrow("cannot be opened again");
    squatter.close();
    await toy.reset();
    await toy.clearFaults();
    expect(await (await toy.connect()).ask("1 read a")).toBe("1 a=1");
    expect(toy.problems.splice(0)).toHaveLength(1);
  });

  it("limit can evict the oldest", async () => {
    const toy = await startToy({ faults: [{ kind: "limit", max: 1, whenFull: "evict" }] });
    const oldest = await toy.connect();
    await oldest.ask("1 read");
    expect(await (await toy.connect()).ask("2 read a")).toBe("2 a=1");
    expect(await oldest.raw.ended).toBe("fin");
  });

  it("deaf wears off", async () => {
    const toy = await startToy({ faults: [{ kind: "deaf", ms: 20 }] });
    const client = await toy.connect();
    const polling = setInterval(() => client.say("1 read a"), 5);
    expect(await client.hear().finally(() => clearInterval(polling))).toBe("1 a=1");
  });

  it("refuse keeps open connections, and the port stays closed until the last such fault goes", async () => {
    const toy = await startToy();
    const client = await toy.connect();
    await client.ask("1 read");
    await Promise.all([toy.addFault({ kind: "refuse" }), toy.addFault({ kind: "refuse" })]);
    await toy.removeFault(1);
    await expect(toy.connect()).rejects.toThrow("ECONNREFUSED");
    expect(await client.ask("2 read a")).toBe("2 a=1");
    await toy.reset();
    expect(await (await toy.connect()).ask("3 read a")).toBe("3 a=1");
  });
});

describe("pushed frames", () => {
  it("come in order for each step of the clock, and faults can match them", async () => {
    const toy = await startToy({
      faults: [{ kind: "drop", match: { op: "changed" }, skip: 2, count: 1 }],
    });
    const client = await toy.connect();
    expect(await client.ask("1 subscribe tick")).toBe("1 tick=ok");
    await toy.setClock({ advance: "3s" });
    const heard = [await client.hear(), await client.hear(), await client.hear()];
    expect(heard).toEqual(["0 changed tick=0", "0 changed tick=1", "0 changed tick=3"]);
    const { entries } = await toy.journal({ op: "changed" });
    expect(entries.map(({ clock }) => clock)).toEqual([0, 1000, 2000, 3000]);
  });

  it("reach a subscriber when another client writes", async () => {
    const toy = await startToy();
    const [subscriber, writer] = [await toy.connect(), await toy.connect()];
    await subscriber.ask("1 subscribe a");
    await subscriber.hear();
    expect([await writer.ask("2 write a=7"), await subscriber.hear()]).toEqual([
      "2 a=ok",
      "0 changed a=7",
    ]);
  });
});

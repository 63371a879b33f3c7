import { describe, expect, it } from "vitest";
import {
  ascii,
  call,
  connected,
  connectRequest,
  dbBytes,
  EVERY_SERVICE,
  packed,
  parseReply,
  read,
  SECRET,
  START,
  STOP,
  s7Device,
  setup,
  splitFrames,
} from "../testing/frames.ts";

const RAMP = dbBytes(1, 10, 2);
const payloads = (stream: Buffer) =>
  splitFrames(stream).map((each) => parseReply(each).data.slice(8));

it("journals every service under its name, with no error but those of a CPU", async () => {
  const { plc } = await s7Device(
    "s7",
    EVERY_SERVICE.map(([, frame]) => frame),
  );
  const { entries } = await plc.journal();
  expect(entries.map(({ name }) => name)).toEqual(EVERY_SERVICE.map(([name]) => name));
  expect(entries.flatMap(({ error }) => error?.name ?? [])).toEqual([
    "no-password-set",
    "not-logged-in",
    "upload-refused",
  ]);
});

it("a 1200 refuses what it lacks", async () => {
  const { ask } = await s7Device("s7/s7-1200");
  const frames = [STOP, call("303", ascii("0A00001A")), call("701"), call("401", "001c 0000")];
  expect(frames.map((frame) => ask(frame).error)).toEqual(["8104", "8104", "8104", "d402"]);
});

describe("status lists", () => {
  it("names exactly the ids that answer", async () => {
    const { ask } = await s7Device("s7/s7-1500");
    const listed = ask(call("401", "0000 0000")).data.slice(24).match(/..../g);
    const ids = Array.from({ length: 0x1000 }, (_, id) => id.toString(16).padStart(4, "0"));
    expect(ids.filter((id) => ask(call("401", `${id} 0000`)).error === "0000")).toEqual(
      listed.sort(),
    );
  });

  it("gives the next part to a request in the short form too, and only once", async () => {
    const { ask } = await s7Device("s7", [connectRequest(), setup(240)]);
    expect(ask(call("401", "001c 0000")).data.slice(0, 8)).toBe("ff0900d6");
    expect(ask(call("401", "", "01")).data.slice(0, 8)).toBe("ff090086");
    expect(ask(call("401", "", "01")).error).toBe("8104");
  });
});

describe("stop and start", () => {
  it("halt the signals, show in the lists, and say when the mode is already so", async () => {
    const { plc, ask } = await s7Device("s7");
    expect(ask(START)).toMatchObject({ error: "8402", parameters: "2803" });
    expect(ask(STOP)).toMatchObject({ error: "0000", parameters: "29" });
    expect(ask(STOP)).toMatchObject({ error: "8402", parameters: "2907" });
    await plc.setClock({ advance: 5000 });
    expect(ask(read(RAMP)).data).toBe("ff0400100000");
    expect(ask(call("401", "0424 0000")).data.slice(30, 32)).toBe("04");
    expect(ask(call("401", "0174 0005")).data.slice(24)).toBe("00050100");
    expect(ask(call("401", "00a0 0000")).data.slice(20, 28)).toBe("00024304");
    expect(ask(START).error).toBe("0000");
    await plc.setClock({ advance: 2000 });
    expect(ask(read(RAMP)).data).toBe("ff0400100002");
  });

  it("are announced only to a client that has subscribed", async () => {
    const { plc, line, ask } = await s7Device("s7");
    const other = connected(plc);
    ask(call("402", `01 00 ${ascii("simrack ")}`));
    await plc.action("stop");
    await plc.action("run");
    expect(splitFrames(line.send()).map((frame) => frame.at(-2))).toEqual([0, 2]);
    ask(call("402", `00 00 ${ascii("simrack ")}`));
    await plc.action("stop");
    expect([line.send().length, other.line.send().length]).toEqual([0, 0]);
  });
});

it("a password guards control and the clock, for one connection, and not reads", async () => {
  const { plc, ask } = await s7Device({ extends: "s7", device: { password: "secret" } });
  const setClock = call("702", "0019 2402291234567895");
  const errors = (...frames) => frames.map((frame) => ask(frame).error);
  expect(errors(STOP, setClock, read(RAMP))).toEqual(["d241", "d241", "0000"]);
  expect(errors(call("501", "0102030405060708"), STOP)).toEqual(["d602", "d241"]);
  expect(errors(call("501", SECRET), STOP, setClock)).toEqual(["0000", "0000", "0000"]);
  expect(connected(plc).ask(START).error).toBe("d241");
  expect(errors(call("502"), START)).toEqual(["0000", "d241"]);
});

describe("the clock", () => {
  it("runs on from the date that a client sets", async () => {
    const { plc, ask } = await s7Device("s7");
    expect(ask(call("701")).data).toBe(packed("ff09000a 0019 250101 000000 0004"));
    ask(call("702", "0019 991231 235959 5000"));
    await plc.setClock({ advance: 1000 });
    expect(ask(call("701")).data).toBe(packed("ff09000a 0019 000101 000000 5007"));
  });

  it.each(["0019 230229 000000 0001", "0019 24010a 000000 0001", "00 240229 123456 05"])(
    "refuses %s",
    async (date) => {
      const { ask } = await s7Device("s7");
      expect(ask(call("702", date)).error).toBe("dc01");
    },
  );
});

describe("a cyclic job", () => {
  it("sends at each interval until it is ended", async () => {
    const { plc, line, ask } = await s7Device("s7");
    expect(ask(call("201", `0001 00 05 ${RAMP}`)).data).toBe(packed("ff090008 0001 ff040010 0000"));
    await plc.setClock({ advance: 2000 });
    expect(payloads(line.send())).toEqual([0, 1, 1, 2].map((value) => `0001ff040010000${value}`));
    expect((await plc.journal()).entries.at(-1)).toMatchObject({
      name: "cyclic-push",
      items: [{ tags: ["ramp_int"] }],
    });
    expect([1, 2].map(() => ask(call("204", "01 01")).error)).toEqual(["0000", "d802"]);
    await plc.setClock({ advance: 2000 });
    expect(line.send()).toHaveLength(0);
  });

  it("on change sends only then, and marks the ranges that are the same", async () => {
    const { plc, line, ask } = await s7Device("s7");
    ask(call("205", "0001 00 01 120c b002 02 0001 000c 02 0001 000a"));
    await plc.setClock({ advance: 1900 });
    expect(payloads(line.send())).toEqual([packed("0001 ff090004 fe ff0001")]);
  });

  it("follows a download, is silent without PUT/GET, and ends with its connection", async () => {
    const { plc, line, ask } = await s7Device("s7");
    ask(call("201", `0001 01 01 ${dbBytes(3, 0, 2)}`));
    await plc.action("download", { profile: { extends: "s7", tags: { float32_big: null } } });
    await plc.setClock({ advance: 1000 });
    await plc.action("put-get-off");
    await plc.setClock({ advance: 1000 });
    expect(payloads(line.send())).toEqual(["00010a000000"]);
    line.connection.close();
    // With a timer left, so long a step would not end.
    await plc.setClock({ advance: 1e12 });
  });

  it("is refused for its interval, its size, or as one too many", async () => {
    const { ask } = await s7Device("s7");
    const errorOf = (interval, item = RAMP) => ask(call("201", `0001 ${interval} ${item}`)).error;
    expect([errorOf("0301"), errorOf("0000"), errorOf("0001", dbBytes(2, 0, 940))]).toEqual([
      "d804",
      "d804",
      "8500",
    ]);
    expect(Array.from({ length: 33 }, () => errorOf("0001")).indexOf("d805")).toBe(32);
  });
});

import { describe, expect, it } from "vitest";
import { hex } from "../../test/support/hex.ts";
import { offline } from "../../test/support/offline.ts";
import { RawClient } from "../../test/support/raw-client.ts";
import { startForTest } from "../../test/support/simulators.ts";
import { streamProperties } from "../../test/support/stream-properties.ts";
import {
  answers,
  block,
  CLOSE,
  EVERY_COMMAND,
  frame,
  OPEN,
  OPEN_TRANSFER,
  opened,
} from "./testing/frames.ts";

const READ_ID = frame(block(0xe8));
const ID = "0123456789abcdef0011223344556677";
const WRITE_R100 = block(0x8002, [100, 100, 5, 0], "07");
const rejection = (kind, code) => hex(`a0a0a0a0 0003 ${kind}03 0008 0000 ${code} 0000 0000`);

describe("the stream", () => {
  streamProperties({
    profile: "focas",
    frames: [
      OPEN,
      ...EVERY_COMMAND.map((each) => frame(each)),
      frame(...EVERY_COMMAND.slice(0, 4)),
      CLOSE,
    ],
    bystander: [OPEN, READ_ID],
  });

  it.each([
    ["a wrong magic, from its first byte", hex("a1")],
    ["a reply", hex("a0a0a0a0 0001 2102 0000")],
    ["a length past any frame", hex("a0a0a0a0 0001 2101 0d8f")],
    ["HTTP", Buffer.from("GET / HTTP/1.1\r\n\r\n")],
  ])("closes on %s, after answering what came before", async (_name, bytes) => {
    const cnc = await offline("focas");
    const line = opened(cnc);
    expect(answers(line.send(Buffer.concat([READ_ID, bytes])))).toEqual([ID]);
    expect(line.connection.isOpen).toBe(false);
    expect((await cnc.journal()).entries.at(-1).name).toBe("malformed");
  });

  it.each([
    ["no count", hex("a0a0a0a0 0001 2101 0000")],
    ["no block", frame()],
    ["a block too few", frame(WRITE_R100, Buffer.alloc(0))],
    ["a block that is cut short", frame(WRITE_R100, block(0x24).subarray(0, 27))],
    ["bytes after the last block", frame(Buffer.concat([WRITE_R100, hex("00")]))],
    ["two lengths that disagree", frame(WRITE_R100, block(0x24, [], "00").fill(0, 27, 28))],
  ])("rejects a frame with %s, carries none of it out, and reads on", async (_name, bytes) => {
    const cnc = await offline("focas");
    const line = opened(cnc);
    expect(line.send(bytes)).toEqual(rejection("21", "ffef"));
    expect((await cnc.getTag("write_int")).value).toBe(0);
    expect(answers(line.send(READ_ID))).toEqual([ID]);
  });

  it.each([
    ["focas", 2892],
    ["focas/0i-lathe", 3452],
  ])("sends no body that is too long for the frame version of %s", async (profile, most) => {
    const line = opened(await offline(profile));
    expect(line.send(frame(block(0x8001, [1, most, 5])))).toHaveLength(28 + most);
    expect(answers(line.send(frame(block(0x8001, [0, most, 5]))))).toBe("rejected");
    expect(answers(line.send(frame(...Array(13).fill(block(0x26, [4, -1])))))).toBe("rejected");
  });
});

describe("a socket", () => {
  it.each([
    ["commands before the open", [], READ_ID],
    ["commands on the first socket", [OPEN_TRANSFER], READ_ID],
    ["commands after the close", [OPEN, CLOSE], READ_ID],
    ["a second open", [OPEN], OPEN],
  ])("is reset by %s", async (_name, before, request) => {
    const client = await RawClient.open((await startForTest("focas")).port);
    for (const each of before) {
      client.send(each);
      await client.receive(each === CLOSE ? 10 : 370);
    }
    client.send(request);
    expect(await client.ended).toBe("reset");
  });

  it("rejects an open of a third socket, and a program transfer", async () => {
    const line = (await offline("focas")).open();
    expect(line.send("a0a0a0a0 0001 0101 0002 0003")).toEqual(rejection("01", "ffef"));
    line.send(OPEN_TRANSFER);
    expect(line.send("a0a0a0a0 0001 1101 0000")).toEqual(rejection("11", "0001"));
  });

  it("gives its place to the next client when it closes or is lost", async () => {
    const cnc = await offline({ extends: "focas", device: { clients: 2 } });
    const [first, second] = [opened(cnc), opened(cnc)];
    const isAdmitted = () => cnc.open().send(OPEN)[7] === 2;
    expect(isAdmitted()).toBe(false);
    first.send(CLOSE);
    first.connection.close();
    expect([isAdmitted(), isAdmitted()]).toEqual([true, false]);
    second.connection.close();
    expect([isAdmitted(), isAdmitted()]).toEqual([true, false]);
  });
});

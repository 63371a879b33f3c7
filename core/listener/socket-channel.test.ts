import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { SocketChannel } from "./socket-channel.ts";

async function openChannel() {
  const server = createServer({ pauseOnConnect: true }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const client = connect(server.address().port, "127.0.0.1");
  const [accepted] = await once(server, "connection");
  const receiver = { receive() {}, drained() {}, dispose() {} };
  return { client, channel: new SocketChannel(accepted, undefined, () => receiver) };
}

it("keeps short writes, long writes and the FIN of one turn in order", async () => {
  const { client, channel } = await openChannel();
  const pieces = [
    "a",
    "b".repeat(5000),
    ...Array.from({ length: 40 }, (_, i) => `${i}`.repeat(1999)),
  ];
  for (const piece of pieces) channel.write(Buffer.from(piece), piece.length);
  channel.close("fin");
  expect(await text(client)).toBe(pieces.join(""));
});

it("reports a full client when every write is short, and loses nothing", async () => {
  const { client, channel } = await openChannel();
  let written = "";
  for (let hasRoom = true, turn = 0; hasRoom; turn++) {
    const piece = `${turn}`.padEnd(4000);
    written += piece;
    hasRoom = channel.write(Buffer.from(piece), piece.length);
    await nextTurn();
  }
  channel.close("fin");
  expect((await text(client)) === written).toBe(true);
});

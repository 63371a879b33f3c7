import { createSocket } from "node:dgram";
import { on } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../../rack/index.ts";
import { mbap } from "../../simulators/modbus/testing/frames.ts";
import { startForTest } from "../../test/support/simulators.ts";

const READ = mbap("04 0000 0001");
const REPLY = mbap("04 02 002a");

async function overUdp() {
  const plc = await startForTest({ extends: "modbus", device: { transport: "udp" } });
  const socket = createSocket("udp4");
  onTestFinished(() => void socket.close());
  await new Promise((resolve) => socket.bind(0, "127.0.0.1", resolve));
  const datagrams = on(socket, "message");
  const send = (bytes) => socket.send(bytes, plc.port, "127.0.0.1");
  return { plc, send, receive: async () => (await datagrams.next()).value[0] };
}

it("never joins datagrams, and survives bad ones", async () => {
  const { plc, send, receive } = await overUdp();
  for (const bytes of [READ.subarray(0, 8), Buffer.alloc(0), Buffer.alloc(2000, 0xff), READ])
    send(bytes);
  expect(await receive()).toEqual(REPLY);
  const names = (await plc.journal()).entries.map(({ name }) => name);
  expect(names).toEqual(["malformed", "malformed", "read-input-registers"]);
});

it("duplicates as two datagrams, and answers what came during a freeze", async () => {
  const { plc, send, receive } = await overUdp();
  await plc.addFault({ kind: "duplicate", count: 1 });
  const { id } = await plc.addFault({ kind: "freeze" });
  const events = await plc.events();
  send(READ);
  send(mbap("04 0000 0001", 1, 2));
  await events.next();
  await plc.removeFault(id);
  expect([await receive(), await receive(), await receive()]).toEqual([
    REPLY,
    REPLY,
    mbap("04 02 002a", 1, 2),
  ]);
});

it("loses what arrives while it reboots", async () => {
  const { plc, send, receive } = await overUdp();
  await plc.action("reboot", { ms: "1h" });
  send(mbap("04 0000 0001", 1, 2));
  // The datagram was queued on loopback before this request, so it has been read by the answer.
  await connect(plc.adminUrl).getClock();
  await plc.reset();
  send(READ);
  expect(await receive()).toEqual(REPLY);
});

it("offers no kinds that need a connection", async () => {
  const { plc } = await overUdp();
  const offered = (await plc.info()).faults.map(({ name }) => name);
  for (const kind of ["close", "reset", "refuse", "limit", "idle-close", "deaf"])
    expect(offered).not.toContain(kind);
  await expect(plc.addFault({ kind: "close" })).rejects.toThrow("have no connections");
});

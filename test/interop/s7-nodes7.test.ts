// The two Node clients, on what the contract suite does not ask of them.

import stOne from "@st-one-io/nodes7";
import NodeS7 from "nodes7";
import { expect, it, onTestFinished } from "vitest";
import { EPOCH, startForTest } from "../support/simulators.ts";

it("nodes7 reads around a missing DB, in parallel jobs at a PDU of 240", async () => {
  const plc = await startForTest("s7/s7-1200");
  const client = new NodeS7({ silent: true });
  onTestFinished(() => client.dropConnection(() => {}));
  const address = { host: "127.0.0.1", port: plc.port, rack: 0, slot: 1, timeout: 8000 };
  await new Promise((resolve) => client.initiateConnection(address, resolve));
  client.addItems(["M0.0", "DB9,INT0", "DB1,INT12", "DB3,REAL0.500"]);
  expect(
    await new Promise((resolve) => client.readAllItems((_, values) => resolve(values))),
  ).toEqual({
    "M0.0": true,
    "DB9,INT0": expect.stringContaining("BAD"),
    "DB1,INT12": -12345,
    "DB3,REAL0.500": Array.from({ length: 500 }, (_, i) => i + 0.25),
  });
});

it("@st-one-io/nodes7 uses a 300's services, and meets PUT/GET switched off", async () => {
  const plc = await startForTest("s7/s7-300");
  const endpoint = new stOne.S7Endpoint({ host: "127.0.0.1", port: plc.port, autoReconnect: 0 });
  onTestFinished(() => endpoint.disconnect());
  await endpoint.on("error", () => {}).connect();
  expect(await endpoint.getComponentIdentification()).toMatchObject({
    partType: "CPU 315-2 PN/DP",
  });
  expect((await endpoint.listBlocks("DB")).map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
  expect((await endpoint.getTime()).getFullYear()).toBe(new Date(EPOCH).getUTCFullYear());
  await plc.action("put-get-off");
  await expect(endpoint.readDB(1, 12, 2)).rejects.toThrow("8104");
  await plc.action("put-get-on");
  expect((await endpoint.readDB(1, 12, 2)).readInt16BE()).toBe(-12345);
});

// ads-client with its default settings, on what the contract suite leaves out.

import { Client } from "ads-client";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PATIENT } from "../contract/rig.ts";
import { EPOCH, startForTest } from "../support/simulators.ts";

async function connected(profile = "ads", targetAdsPort = 851) {
  const plc = await startForTest(profile);
  const client = new Client({
    targetAmsNetId: "127.0.0.1.1.1",
    targetAdsPort,
    routerAddress: "127.0.0.1",
    routerTcpPort: plc.port,
    hideConsoleWarnings: true,
  });
  await client.connect();
  onTestFinished(() => client.disconnect(true));
  const read = async (name: string) => (await client.readValue(name)).value;
  return { plc, client, read };
}

const MACHINE = {
  bEnabled: true,
  sName: "Presse 1",
  eState: { name: "Faulted", value: -1 },
  aPath: [
    { x: 1, y: 2 },
    { x: 3, y: 4 },
  ],
  stStatus: { bReady: true, bBusy: false, bError: true, nCode: 7 },
};

describe("ads-client", () => {
  it("decodes and encodes nested structs from the uploaded tables alone", async () => {
    const { plc, client, read } = await connected();
    await client.cacheSymbols();
    await client.cacheDataTypes();
    await plc.clearJournal();
    expect(await read("GVL.stMachine")).toMatchObject(MACHINE);
    await client.writeValue("GVL.stMachine", { ...MACHINE, sName: "€ ü", eState: "Idle" });
    expect((await plc.getTag("machine")).value).toEqual({
      ...MACHINE,
      sName: "€ ü",
      eState: "Idle",
    });
    expect((await plc.journal({ op: "browse" })).entries).toEqual([]);
    const { subItems } = await client.getDataType("ST_Machine");
    expect(subItems[1].attributes).toEqual([{ name: "OPC.UA.DA", value: "1" }]);
    await client.disconnect();
    expect((await plc.verify({ match: { op: "close-port" }, count: 1 })).ok).toBe(true);
  });

  it("reads every other kind of type", async () => {
    const { client, read } = await connected();
    const expected = {
      "GVL.tTest": 1500,
      "GVL.ltTest": 1_500_000n,
      "GVL.todTest": 45_296_789,
      "GVL.dTest": new Date("2024-02-29"),
      "GVL.uliTest": 2n ** 64n - 1n,
      "GVL.eState": { name: "Running", value: 1 },
      "GVL.stPacked": { nId: 1, nValue: -2 },
      "GVL.uWord": { nWord: 0x1234, aBytes: [0x34, 0x12] },
      "GVL.fbMotor": { bRunning: true, rSpeed: 1450.5 },
      "GVL.aMatrix": [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
      "GVL.bInput": true,
      "GVL.stMachine.stStatus.bError": true,
      "TwinCAT_SystemInfoVarList._AppInfo": { TaskCnt: 1, AdsPort: 851, AppName: "Port_851" },
    };
    const values = {};
    for (const name of Object.keys(expected)) values[name] = await read(name);
    expect(values).toMatchObject(expected);
    const [speed, target] = [
      await client.readRawByPath("GVL.pMotor^.rSpeed"),
      await client.readRawByPath("GVL.refInt"),
    ];
    expect([speed.readFloatLE(), target.readInt16LE()]).toEqual([1450.5, -12345]);
  });

  it("calls a method, and uses handles and sums", async () => {
    const { client, read } = await connected();
    expect(await client.invokeRpcMethod("GVL.fbMotor", "Accelerate", { rBy: 2000 })).toEqual({
      returnValue: 3450.5,
      outputs: { bTooFast: true },
    });
    const [good, bad] = await client.createVariableHandleMulti(["GVL.iTest", "GVL.none"]);
    expect([good.handle, bad.errorCode]).toMatchObject([{ size: 2, dataType: "INT" }, 0x710]);
    const place = { indexGroup: 0xf005, indexOffset: good.handle.handle };
    await client.writeRawMulti([{ ...place, value: Buffer.of(7, 0) }]);
    expect(await client.readRawMulti([{ ...place, size: 2 }])).toMatchObject([
      { value: Buffer.of(7, 0) },
    ]);
    expect(await read("GVL.iTest")).toBe(7);
  });

  it("gets batched samples with their own timestamps", async () => {
    const { plc, client } = await connected();
    const samples = [];
    const onSample = ({ value, timestamp }) => samples.push([value, timestamp - Date.parse(EPOCH)]);
    await client.subscribeValue("MAIN.nRamp", onSample, 10, true, 95);
    await plc.setClock({ advance: 105 });
    await vi.waitUntil(() => samples.length >= 10, PATIENT);
    expect(samples).toEqual(Array.from({ length: 10 }, (_, i) => [i + 1, 10 * (i + 1)]));
  });

  it.each([
    ["a download that moves the symbols", "download", { shift: true }],
    ["a reboot", "reboot", {}],
  ])("has its subscription deliver again after %s", async (_name, action, args) => {
    const { plc, client } = await connected();
    const values = [];
    await client.subscribeValue("GVL.iTest", ({ value }) => values.push(value), 10);
    await plc.setClock({ paused: false });
    await vi.waitUntil(() => values.length > 0, PATIENT);
    await plc.action(action, args);
    await plc.setTag("int16", 99);
    await vi.waitFor(() => expect(values).toEqual([-12345, 99]), PATIENT);
  });

  it("stops and starts the PLC, and switches TwinCAT to config mode", async () => {
    const { client, read } = await connected();
    await client.stopPlc();
    await vi.waitUntil(() => client.metaData.plcRuntimeState?.adsStateStr === "Stop", PATIENT);
    await client.startPlc();
    expect((await client.readPlcRuntimeState()).adsStateStr).toBe("Run");
    await client.setTcSystemToConfig();
    await expect(read("GVL.iTest")).rejects.toMatchObject({ adsError: { errorCode: 6 } });
  });

  it("reads a TwinCAT 2 runtime", async () => {
    const { client, read } = await connected("ads/twincat2", 801);
    expect([
      await read(".stRecipe"),
      await read("MAIN.eState"),
      await read("MAIN.aValues[2]"),
    ]).toEqual([{ BACTIVE: true, NAMOUNT: 1200, SNAME: "Mix 1" }, 1, 1.25]);
    expect(Object.keys(await client.getSymbols())).toHaveLength(7);
  });
});

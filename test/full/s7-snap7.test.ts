// What the native Snap7 client makes of the services beyond reads and writes.

import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { loadSnap7, NODE_SNAP7 } from "../drivers/s7/native.ts";
import { describeWith } from "../support/installed.ts";
import { startForTest } from "../support/simulators.ts";

async function snap7On(profile, slot = 2) {
  const plc = await startForTest(profile);
  const client = new (loadSnap7().S7Client)();
  onTestFinished(() => void client.Disconnect());
  // The simulator is in this process, so no call may block.
  const call = (method: string, ...args) =>
    promisify(client[method].bind(client))(...args).catch((code) => {
      throw new Error(client.ErrorText(code));
    });
  client.SetParam(client.RemotePort, plc.port);
  await call("ConnectTo", "127.0.0.1", 0, slot);
  return { plc, client, call };
}

describeWith([NODE_SNAP7], "Snap7 on S7", () => {
  it("identifies a 300, through lists that come in parts", async () => {
    const { client, call } = await snap7On("s7/s7-300");
    expect(client.PDULength()).toBe(240);
    expect((await call("GetOrderCode")).Code).toBe("6ES7 315-2EH14-0AB0 ");
    expect(await call("GetCpuInfo")).toMatchObject({
      ModuleTypeName: "CPU 315-2 PN/DP",
      ASName: "S7300/ET200M station_1",
    });
    expect(await call("GetCpInfo")).toMatchObject({ MaxPduLength: 240, MaxConnections: 16 });
    expect(await call("ReadSZLList")).toContain(0x0424);
  });

  it("lists blocks in parts, and reads a whole DB by its stated size", async () => {
    const FC = Array.from({ length: 200 }, (_, index) => index);
    const { client, call } = await snap7On({ extends: "s7/s7-300", device: { blocks: { FC } } });
    expect(await call("ListBlocks")).toMatchObject({ OBCount: 1, DBCount: 5, FCCount: 200 });
    expect(await call("ListBlocksOfType", client.Block_FC)).toEqual(FC);
    expect(await call("GetAgBlockInfo", client.Block_DB, 1)).toMatchObject({
      MC7Size: 1456,
      CodeDate: "2025/01/01",
    });
    expect((await call("DBGet", 3)).readFloatBE(1996)).toBe(499.25);
    await expect(call("GetAgBlockInfo", client.Block_DB, 9)).rejects.toThrow("not available");
  });

  it("needs the password to stop, start and set the clock", async () => {
    const { client, call } = await snap7On({ extends: "s7", device: { password: "secret" } });
    await expect(call("PlcStop")).rejects.toThrow("Cannot stop");
    await expect(call("SetSessionPassword", "wrong")).rejects.toThrow("Invalid password");
    expect(await call("GetProtection")).toMatchObject({ sch_par: 2, sch_rel: 2 });
    await call("SetSessionPassword", "secret");
    await call("PlcStop");
    expect(await call("PlcStatus")).toBe(client.S7CpuStatusStop);
    await expect(call("PlcStop")).rejects.toThrow("already STOP");
    await call("PlcHotStart");
    await expect(call("PlcColdStart")).rejects.toThrow("already RUN");
    const date = new Date(2031, 4, 6, 7, 8, 9);
    await call("SetPlcDateTime", date);
    expect(await call("GetPlcDateTime")).toEqual(date);
    await call("ClearSessionPassword");
    await expect(call("SetPlcDateTime", date)).rejects.toThrow("not authorized");
  });

  it("reads typed items, timers and counters, with an error among them", async () => {
    const { plc, client, call } = await snap7On("s7");
    await plc.setTag("T3", "12.7s");
    await call("CTWrite", 2, 1, Buffer.of(0x01, 0x23));
    expect((await plc.getTag("C2")).value).toBe(123);
    const item = (Area, WordLen, DBNumber, Start) => ({
      Area,
      WordLen,
      DBNumber,
      Start,
      Amount: 1,
    });
    const results = await call("ReadMultiVars", [
      item(client.S7AreaMK, client.S7WLBit, 0, 0),
      item(client.S7AreaDB, client.S7WLByte, 9, 0),
      item(client.S7AreaDB, client.S7WLReal, 1, 404),
      item(client.S7AreaTM, client.S7WLTimer, 0, 3),
    ]);
    expect(results.map(({ Result, Data }) => (Result ? "error" : Data.toString("hex")))).toEqual([
      "01",
      "error",
      "449a522b",
      "1127",
    ]);
  });

  it("meets a 1200's refusals", async () => {
    const { plc, client, call } = await snap7On("s7/s7-1200", 1);
    expect(await call("GetOrderCode")).toMatchObject({ V1: 4, V2: 4, V3: 0 });
    await expect(call("GetCpuInfo")).rejects.toThrow("not available");
    await expect(call("GetAgBlockInfo", client.Block_DB, 1)).rejects.toThrow("not available");
    await plc.action("put-get-off");
    await expect(call("DBRead", 1, 12, 2)).rejects.toThrow("function refused by CPU");
    expect(await call("PlcStatus")).toBe(client.S7CpuStatusRun);
    await expect(snap7On("s7/s7-1200", 2)).rejects.toThrow("ISO : An error occurred during recv");
  });
});

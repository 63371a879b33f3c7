import { describe, expect, it } from "vitest";
import { RawClient } from "../../test/support/raw-client.ts";
import { startForTest } from "../../test/support/simulators.ts";
import { mbap, modbusDevice } from "./testing/frames.ts";

async function served(port) {
  const client = await RawClient.open(port);
  client.send(mbap("04 0000 0002"));
  await client.receive(13);
  return client;
}

describe("standard", () => {
  it("closes only the connection that writes 1 to drop_socket, and clears the coil", async () => {
    const { plc, line, ask } = await modbusDevice("modbus");
    const other = plc.open();
    ask("05 0063 0000");
    expect(line.connection.isOpen).toBe(true);
    expect(ask("0f 0060 0008 01 08")).toBe("0f 00 60 00 08");
    expect([line.connection.isOpen, other.connection.isOpen]).toEqual([false, true]);
    expect((await plc.getTag("drop_socket")).value).toBe(false);
  });

  it("mirrors Y10 at both of its addresses, and answers any unit", async () => {
    const { ask } = await modbusDevice("modbus");
    ask("05 0008 0000", 0);
    expect(ask("01 0808 0001", 255)).toBe("01 01 00");
  });
});

describe("dl205", () => {
  it("has BCD, the low word first, and the first character in the low byte", async () => {
    const { ask } = await modbusDevice("modbus/dl205");
    expect(ask("03 0400 0006")).toBe("03 0c 12 34 07 d0 56 78 12 34 52 2b 44 9a");
    expect(ask("03 0408 0001")).toBe("03 02 69 73");
  });

  it("has X17 and Y10 only above their base", async () => {
    const { ask } = await modbusDevice("modbus/dl205");
    const reads = ["02 080f 0001", "02 000f 0001", "01 0808 0001", "01 0008 0001"];
    expect(reads.map((pdu) => ask(pdu).slice(-2))).toEqual(["01", "00", "01", "00"]);
  });

  it("refuses what the hardware lacks, and takes its own limits", async () => {
    const { ask } = await modbusDevice("modbus/dl205");
    expect([ask("16 0400 ffff 0000"), ask("2b 0e 01 00"), ask("04 0100 0001")]).toEqual([
      "96 01",
      "ab 01",
      "84 02",
    ]);
    expect([ask("03 0400 007f").slice(0, 5), ask(`10 0400 0065 ca ${"00".repeat(202)}`)]).toEqual([
      "03 fe",
      "90 03",
    ]);
  });

  it("turns a fifth connection away", async () => {
    const { port } = await startForTest("modbus/dl205");
    for (let count = 0; count < 4; count++) await served(port);
    expect(await (await RawClient.open(port)).ended).toBe("fin");
  });
});

describe("gateway", () => {
  it("routes by unit, each with its own memory and order", async () => {
    const { ask } = await modbusDevice("modbus/gateway");
    expect([ask("03 0002 0002", 1), ask("03 0002 0002", 2)]).toEqual([
      "03 04 00 00 00 00",
      "03 04 56 78 12 34",
    ]);
    expect([ask("03 0004 0001", 2), ask("03 0000 0001", 9), ask("03 0000 0001", 255)]).toEqual([
      "83 02",
      "83 0a",
      "83 0a",
    ]);
  });

  it("answers for the dead unit late, and keeps later replies behind it", async () => {
    const plc = await startForTest("modbus/gateway");
    const client = await RawClient.open(plc.port);
    client.send(Buffer.concat([mbap("03 0000 0001", 3), mbap("04 0000 0001", 1)]));
    expect(await client.receive(20)).toEqual(
      Buffer.concat([mbap("83 0b", 3), mbap("04 02 002a", 1)]),
    );
    expect((await plc.journal({ unit: 3 })).entries[0]).toMatchObject({
      faults: [{ kind: "delay" }],
    });
  });
});

describe("meter", () => {
  it("refuses holes, half values, long reads and other functions", async () => {
    const { ask } = await modbusDevice("modbus/meter");
    expect(ask("04 0046 0002")).toBe("04 04 42 48 00 00");
    expect(ask("04 0002 0010").slice(0, 5)).toBe("04 20");
    expect(
      ["04 0010 0004", "04 0001 0001", "04 0000 0003", "04 0000 0029", "06 0014 0000"].map((pdu) =>
        ask(pdu),
      ),
    ).toEqual(["84 02", "84 02", "84 02", "84 03", "86 01"]);
  });

  it("answers to its own id, 0 and 255, and to no other", async () => {
    const { ask } = await modbusDevice("modbus/meter");
    expect([1, 0, 255, 2].map((unit) => ask("04 0046 0002", unit) !== "")).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  it("takes one connection, and the next one straight after it", async () => {
    const { port } = await startForTest("modbus/meter");
    let client = await served(port);
    expect(await (await RawClient.open(port)).ended).toBe("fin");
    for (let count = 0; count < 20; count++) {
      client.socket.destroy();
      client = await served(port);
    }
  });
});

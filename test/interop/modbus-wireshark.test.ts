import { expect, it } from "vitest";
import { EVERY_FUNCTION, mbap, modbusDevice, rtu } from "../../simulators/modbus/testing/frames.ts";
import { describeWith } from "../support/installed.ts";
import { offline } from "../support/offline.ts";
import { tshark, UNSOUND } from "../support/tshark.ts";

/** Wireshark's RTU dissector passes over frames as short as these functions'. */
const WITHOUT_DATA = ["07", "0b", "0c", "11"];

describeWith(["tshark"], "Wireshark on Modbus", () => {
  it.each([
    ["tcp", "mbap", mbap, []],
    ["udp", "mbap", mbap, []],
    [
      "tcp",
      "rtu",
      rtu,
      [
        "-d",
        "tcp.port==5020,mbrtu",
        "-o",
        "mbrtu.tcp.port:5020",
        "-o",
        "mbrtu.crc_verification:TRUE",
      ],
    ],
  ])("decodes every function over %s in %s framing", async (transport, framing, frame, flags) => {
    const plc = await offline({ extends: "modbus", device: { transport, framing } });
    const line = plc.open();
    const pdus = EVERY_FUNCTION.filter((pdu) => framing !== "rtu" || !WITHOUT_DATA.includes(pdu));
    const codes = pdus.map((pdu) => [`${Number.parseInt(pdu.slice(0, 2), 16)}`]);
    for (const [index, pdu] of pdus.entries()) line.send(frame(pdu, 1, index));
    const pcap = await plc.pcap();
    expect(await tshark(pcap, UNSOUND, undefined, flags)).toEqual([]);
    expect(await tshark(pcap, "modbus", ["modbus.func_code"], flags)).toEqual(
      codes.flatMap((code) => [code, code]),
    );
  });

  it("shows values, exceptions, and a late reply where it really came", async () => {
    const { plc, line } = await modbusDevice("modbus");
    await plc.addFault({ kind: "hold", count: 1 });
    line.send(mbap("03 0032 0001", 1, 1));
    line.send(mbap("03 ffff 0002", 1, 2));
    await plc.clearFaults();
    const fields = [
      "mbtcp.trans_id",
      "tcp.srcport",
      "modbus.regval_uint16",
      "modbus.exception_code",
    ];
    expect(await tshark(await plc.pcap(), "modbus", fields)).toEqual([
      ["1", "40001", "", ""],
      ["2", "40001", "", ""],
      ["1", "502", "54321", ""],
      ["2", "502", "", "2"],
    ]);
  });

  it("does flag a reply that a fault has damaged", async () => {
    const { plc, ask } = await modbusDevice("modbus");
    await plc.addFault({ kind: "corrupt", at: 7, xor: 0x13 });
    ask("03 0000 0001");
    await plc.clearFaults();
    expect(await tshark(await plc.pcap(), UNSOUND)).toHaveLength(1);
  });
});

import { expect, it } from "vitest";
import {
  call,
  connectRequest,
  dbBytes,
  EVERY_SERVICE,
  read,
  s7Device,
  setup,
} from "../../simulators/s7/testing/frames.ts";
import { describeWith } from "../support/installed.ts";
import { tshark, UNSOUND } from "../support/tshark.ts";

const FROM_CPU = "tcp.srcport == 102";

describeWith(["tshark"], "Wireshark on S7", () => {
  it("decodes every service, and what the CPU sends unasked", async () => {
    const frames = EVERY_SERVICE.map(([, frame]) => frame);
    const { plc, line } = await s7Device({ extends: "s7", device: { password: "secret" } }, frames);
    line.send(EVERY_SERVICE.find(([name]) => name === "cyclic-read")[1]);
    line.send(EVERY_SERVICE.find(([name]) => name === "enter-password")[1]);
    await plc.setClock({ advance: 1000 });
    await plc.action("stop");
    const pcap = await plc.pcap();
    const { entries } = await plc.journal();
    expect(entries.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["cyclic-push", "mode-push"]),
    );
    expect(await tshark(pcap, UNSOUND)).toEqual([]);
    // All but the connect confirm.
    expect(await tshark(pcap, `s7comm && ${FROM_CPU}`)).toHaveLength(entries.length - 1);
  });

  it("decodes the replies of the standard CPU, which has no password to refuse", async () => {
    const frames = EVERY_SERVICE.map(([, frame]) => frame);
    expect(await tshark(await (await s7Device("s7", frames)).plc.pcap(), UNSOUND)).toEqual([]);
  });

  it("joins fragments and the parts of a list, and shows errors", async () => {
    const { plc, line } = await s7Device("s7", [connectRequest("0101", "07"), setup(240)]);
    line.send(read(dbBytes(2, 0, 200), dbBytes(9, 0, 1)));
    line.send(call("401", "001c 0000"));
    line.send(call("401", "", "01"));
    await plc.action("put-get-off");
    line.send(read(dbBytes(2, 0, 2)));
    const pcap = await plc.pcap();
    const fields = ["s7comm.data.returncode", "s7comm.header.errcls", "s7comm.szl.001c.0001.name"];
    expect(await tshark(pcap, UNSOUND)).toEqual([]);
    expect((await tshark(pcap, `s7comm && ${FROM_CPU}`, fields)).slice(1)).toEqual([
      ["0xff,0x0a", "0x00", ""],
      ["0xff", "", ""],
      ["0xff", "", "simrack"],
      ["", "0x81", ""],
    ]);
  });

  it("does flag a reply that a fault has damaged", async () => {
    const { plc, line } = await s7Device("s7");
    await plc.addFault({ kind: "corrupt", at: 23, xor: 0x10 });
    line.send(read(dbBytes(1, 12, 2)));
    await plc.clearFaults();
    expect(await tshark(await plc.pcap(), UNSOUND)).toHaveLength(1);
  });
});

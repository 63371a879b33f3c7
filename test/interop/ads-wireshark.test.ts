import { expect, it } from "vitest";
import { adsDevice } from "../../simulators/ads/testing/client.ts";
import { ams, datagram, EVERY_REQUEST, packed } from "../../simulators/ads/testing/requests.ts";
import { describeWith } from "../support/installed.ts";
import { tshark, UNSOUND } from "../support/tshark.ts";

describeWith(["tshark"], "Wireshark on ADS", () => {
  it("decodes every command, refusals and notifications", async () => {
    const { plc, line, subscribe, advance } = await adsDevice();
    const requests = [
      ...EVERY_REQUEST,
      ams(3, packed(0x1234, 0, 4, 0)),
      ams(4, packed(), { port: 852 }),
    ];
    line.send("0010 02000000 0000");
    plc.open(1).send(datagram(1));
    for (const request of requests) line.send(request);
    subscribe([0x4020, 0, 4]);
    await advance(10);
    const pcap = await plc.pcap();
    const commands = [...requests.map((request) => `${request[22]}`), "6"];
    expect(await tshark(pcap, UNSOUND)).toEqual([]);
    expect(await tshark(pcap, "ams", ["ams.cmdid", "ams.state_response"])).toEqual([
      ...commands.flatMap((command) => [
        [command, "0"],
        [command, "1"],
      ]),
      ["8", "0"],
    ]);
    expect(
      await tshark(pcap, "ams.adsresult > 0 || ams.errorcode > 0", [
        "ams.adsresult",
        "ams.errorcode",
      ]),
    ).toEqual([
      ["0x00000701", "0x00000000"],
      ["", "0x00000006"],
    ]);
    expect(await tshark(pcap, "ams.cmdid == 8", ["ams.ads_noteblocksstamps"])).toEqual([["1"]]);
  });
});

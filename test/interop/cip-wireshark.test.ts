import { expect, it } from "vitest";
import {
  EVERY_CIP_SERVICE,
  EVERY_PCCC_COMMAND,
  forwardClose,
  forwardOpen,
  LIST_IDENTITY,
  multiple,
  read,
  rockwellDevice,
  routed,
} from "../../simulators/rockwell/testing/frames.ts";
import { describeWith } from "../support/installed.ts";
import { offline } from "../support/offline.ts";
import { tshark, UNSOUND } from "../support/tshark.ts";

describeWith(["tshark"], "Wireshark on EtherNet/IP", () => {
  it.each([
    ["cip", EVERY_CIP_SERVICE],
    ["pccc", EVERY_PCCC_COMMAND],
  ])("decodes every request of %s, and its success", async (profile, frames) => {
    const plc = await offline(profile);
    const line = plc.open();
    for (const frame of frames) line.send(frame);
    plc.open(1).send(LIST_IDENTITY);
    const pcap = await plc.pcap();
    expect(await tshark(pcap, UNSOUND)).toEqual([]);
    expect(await tshark(pcap, "enip")).toHaveLength(2 * frames.length + 2);
    expect(await tshark(pcap, "cip.genstat == 0 && !(cip.pccc.gs.status > 0)")).toHaveLength(
      frames.length - 4,
    );
  });

  it("decodes refusals", async () => {
    const { plc, ask } = await rockwellDevice("cip");
    const refused = [
      forwardOpen({ size: 5000 }),
      forwardOpen({ route: "0105" }),
      forwardClose(),
      routed(read("iTest"), "0105"),
      read("iTest", 2),
      multiple(read("Missing"), read("iTest")),
    ];
    for (const message of refused) ask(message);
    const pcap = await plc.pcap();
    expect(await tshark(pcap, UNSOUND)).toEqual([]);
    expect(await tshark(pcap, "cip.genstat > 0")).toHaveLength(refused.length);
  });
});

import { expect, it } from "vitest";
import { launchReady, simrack } from "../../test/support/cli.ts";
import { connect } from "../index.ts";
import { abServerProfile } from "./ab-server-profile.ts";

it("takes both spellings of options and tags", async () => {
  const { ready } = await launchReady([
    ...[
      "ab-server",
      "--plc=controllogix",
      "--path",
      "1,2",
      "--delay=5",
      "--reject_fo",
      2,
      "--debug",
    ],
    ...["--tag=Cube:DINT[2,3,4]", "--tag", "Bits:BOOL:10", "--tag", "Program:Main.Text:STRING"],
  ]);
  const plc = connect(`http://127.0.0.1:${ready.adminPort}`);
  expect((await plc.tags()).map(({ address, type }) => `${address} ${type}`)).toEqual([
    "Cube dint[2,3,4]",
    "Bits bool[10]",
    "Program:Main.Text string",
  ]);
  expect(await plc.faults()).toMatchObject([
    { kind: "error", count: 2 },
    { kind: "delay", ms: 5 },
  ]);
});

it.each(["PLC/5", "slc500", "MicroLogix"])("makes data files for %s", (plc) => {
  expect(abServerProfile({ plc, tag: ["N7[10]", "st18:STRING:4"] })).toMatchObject({
    simulator: "pccc",
    device: { files: { N7: 10, ST18: 4 } },
  });
});

it.each([
  [["--plc=ControlLogx", "--tag=A:DINT[1]"], 'did you mean "ControlLogix"'],
  [["--plc=ControlLogix"], "at least one --tag"],
  [["--plc=ControlLogix", "--tag=A:DNIT[1]"], 'unknown type "DNIT"'],
  [["--plc=ControlLogix", "--tag=A:INT", "--tag=A:DINT"], "given twice"],
  [["--plc=SLC500", "--tag=A:DINT[1]"], "not a data file"],
])("refuses %j", async (args, message) => {
  const { code, stderr } = await simrack(["ab-server", ...args, "--port=0"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

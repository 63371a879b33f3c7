// What python-snap7 makes of the S7-only types, and of the services beyond reads and writes.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { describeWith } from "../support/installed.ts";
import { PYTHON } from "../support/paths.ts";
import { startForTest } from "../support/simulators.ts";

/** What Python prints for each expression, where `c` is a connected client. */
async function evaluate(port: number, expressions: string[]): Promise<string[]> {
  const script = [
    "import datetime, snap7",
    `c = snap7.Client().connect("127.0.0.1", 0, 2, ${port})`,
    ...expressions.map((expression) => `print(${expression})`),
  ];
  const { stdout } = await promisify(execFile)(PYTHON, ["-X", "utf8", "-c", script.join("\n")]);
  return stdout.trimEnd().split("\n");
}

async function expectPrinted(profile, cases: [expression: string, printed: string][]) {
  const plc = await startForTest(profile);
  const expressions = cases.map(([expression]) => expression);
  expect(await evaluate(plc.port, expressions)).toEqual(cases.map(([, printed]) => printed));
}

describeWith([PYTHON], "python-snap7 on S7", () => {
  it("decodes the types in DB5", () =>
    expectPrinted("s7", [
      ['c.read_tag("DB5:0:CHAR")', "S"],
      ['c.read_tag("DB5:2:WCHAR")', "温"],
      ["snap7.util.get_s5time(c.db_read(5, 4, 2), 0)", "0:00:12.700000"],
      ['c.read_tag("DB5:6:DATE")', "2024-02-29"],
      ['c.read_tag("DB5:12:TOD")', "12:34:56.789000"],
      ['c.read_tag("DB5:16:DTL")', "2024-02-29 12:34:56.789000"],
      ['c.read_tag("DB5:28:WSTRING[20]")', "Grüße 温度"],
    ]));

  it("uses a 300's services", () =>
    expectPrinted({ extends: "s7/s7-300", device: { password: "secret" } }, [
      ["c.get_cpu_info().ModuleTypeName.decode()", "CPU 315-2 PN/DP"],
      ["c.list_blocks().DBCount", "5"],
      ["c.list_blocks_of_type(snap7.type.Block.DB, 9)", "[1, 2, 3, 4, 5]"],
      ["len(c.db_get(2))", "1000"],
      ['c.set_session_password("secret")', "0"],
      ["c.set_plc_datetime(datetime.datetime(2031, 5, 6, 7, 8, 9))", "0"],
      ["c.get_plc_datetime()", "2031-05-06 07:08:09"],
      ["c.plc_stop()", "0"],
      ["c.read_szl(0x424).Data[7]", "4"],
      ["c.plc_hot_start()", "0"],
    ]));

  it("sends four jobs where it was granted one, which the standard CPU lets pass", async () => {
    const items =
      '[{"area": snap7.type.Area.DB, "db_number": d, "start": s, "size": 200} for d in (1, 2, 3, 4) for s in (0, 500)]';
    const readAll = `len(c.read_multi_vars(${items})[1])`;
    const faults = [{ kind: "merge", replies: 4, match: { op: "read" } }];
    const strict = await startForTest({ extends: "s7", faults, device: { jobLimit: "granted" } });
    await expect(evaluate(strict.port, [readAll])).rejects.toThrow("class=0x83, code=0x04");
    await expectPrinted({ extends: "s7", faults }, [[readAll, "8"]]);
  });
});

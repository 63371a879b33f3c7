import { array } from "../../contract/standard.ts";
import { libplctag } from "../cip/libplctag.ts";
import { nodeAdapter, pythonAdapter, type Subject } from "../subject.ts";

export const subject: Subject = {
  tags: {
    bool: "B3:0/0",
    bool_array: { address: "B3:0", ...array("bool", 16, (i) => i % 3 === 0) },
    int16: "N7:0",
    int16_array: "N7:10",
    int16_big: "N10:0",
    float32: "F8:0",
    float32_array: "F8:10",
    string: "ST9:0",
    string_array: "ST9:10",
    string_empty: "ST9:20",
    string_max: { address: "ST9:21", value: "0123456789".repeat(9).slice(0, 82) },
    string_nul: "ST9:22",
    string_utf8: "ST9:23",
    ramp_int: { address: "N7:1", type: "int16" },
    ramp_float: "F8:1",
    toggle: "B3:2/0",
    write_bool: "B3:1/0",
    write_int: { address: "N7:100", type: "int16" },
    write_float: "F8:100",
    write_string: "ST9:100",
    write_array: { address: "N7:200", type: "int16" },
    inputs: { address: "I:1", type: "int16", value: 5 },
    long: { address: "L19:0", type: "int32", value: -123456789 },
    timer_pre: { address: "T4:0.PRE", type: "int16", value: 500 },
    timer_acc: { address: "T4:0.ACC", type: "int16", value: 0 },
    timer_en: { address: "T4:0.EN", type: "bool", value: true },
    counter_acc: { address: "C5:0.ACC", type: "int16", value: 0 },
  },
  moving: {
    timer_acc: (t) => Math.round(t * 100) % 500,
    counter_acc: (t) => Math.floor(t / 5),
  },
  missing: { address: "N99:0", type: "int16" },
  errorCode: "access-denied",
  clients: [
    {
      name: "nodepccc",
      version: "0.1.17",
      tier: "node",
      command: nodeAdapter("pccc/nodepccc.ts"),
      slackMs: 2500,
    },
    {
      name: "pycomm3",
      version: "1.2.14",
      tier: "ci",
      command: pythonAdapter("pccc/pycomm3_adapter.py"),
      cannotReach: { int16_big: "Its addresses end at element 255" },
    },
    {
      ...libplctag("plc=micrologix"),
      cannotReach: Object.fromEntries(
        ["timer_pre", "timer_acc", "timer_en", "counter_acc"].map((tag) => [
          tag,
          "This version refuses the name of a member before it sends anything",
        ]),
      ),
    },
  ],
};

import { join } from "node:path";
import { array } from "../../contract/standard.ts";
import { TOOLS } from "../../support/paths.ts";
import { nodeAdapter, pythonAdapter, type Subject } from "../subject.ts";

export const LIBPLCTAG = join(TOOLS, "plctag/bin_dist/libplctag.so");

export const subject: Subject = {
  tags: {
    bool: "bTest",
    bool_array: { address: "abTest", ...array("bool", 32, (i) => i % 3 === 0) },
    int16: "iTest",
    int16_array: "aiTest",
    int16_big: "aiBig",
    int32: "diTest",
    int32_array: "adiTest",
    int32_big: "adiBig",
    int32_huge: { address: "adiHuge", ...array("int32", 2000, (i) => 100001 * (i + 1)) },
    int64: "liTest",
    int64_array: "aliTest",
    uint16: "uiTest",
    uint32: "udiTest",
    float32: "rTest",
    float32_array: "aReal",
    float32_big: "aRealBig",
    float64: "Motor1_Position",
    float64_array: "alrTest",
    string: "sIdentity",
    string_array: "asNames",
    string_empty: "sEmpty",
    string_max: { address: "sMax", value: "0123456789".repeat(9).slice(0, 82) },
    string_nul: "sNul",
    string_utf8: "sUtf8",
    ramp_int: "StepCounter",
    ramp_float: "Motor1_Speed",
    toggle: "Flags[0]",
    write_bool: "bWriteTarget",
    write_int: "StepIndex",
    write_float: "rSetpoint",
    write_string: "sLastWrite",
    write_array: "adiWriteTarget",
    read_only: "diReadOnly",
    cube_element: { address: "adiCube[1,2,3]", type: "int32", value: 23 },
    nested_member: { address: "Motor1.Limits.High", type: "float32", value: 1800 },
    bool_member: { address: "Motor1.Running", type: "bool", value: true },
    timer_acc: { address: "CycleTimer.ACC", type: "int32", value: 0 },
    program_int: { address: "Program:MainProgram.Step", type: "int32", value: 3 },
  },
  moving: {
    ramp_int: (t) => Math.floor(t) % 10_001,
    ramp_float: (t) => Math.floor(t / 2) % 61,
    timer_acc: (t) => Math.round(t * 1000) % 5000,
  },
  missing: { address: "NoSuchTag", type: "int32" },
  errorCode: "privilege-violation",
  clients: [
    {
      name: "st-ethernet-ip",
      version: "2.7.5",
      tier: "node",
      command: nodeAdapter("cip/st-ethernet-ip.ts"),
      slackMs: 2500,
      cannotReach: {
        uint32: "It decodes no UDINT",
        float64: "It decodes no LREAL",
        float64_array: "It decodes no LREAL",
      },
    },
    {
      name: "pycomm3",
      version: "1.2.14",
      tier: "ci",
      command: pythonAdapter("cip/pycomm3_adapter.py"),
    },
    {
      name: "pylogix",
      version: "1.1.5",
      tier: "full",
      command: pythonAdapter("cip/pylogix_adapter.py"),
    },
    {
      name: "libplctag",
      version: "2.6.3",
      tier: "full",
      command: [
        ...pythonAdapter("cip/libplctag_adapter.py"),
        LIBPLCTAG,
        "plc=controllogix&path=1,0",
      ],
      needs: [LIBPLCTAG],
    },
  ],
};

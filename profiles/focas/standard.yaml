version: 1
simulator: focas
extends: standard-tags
description: The standard tags, on a three-axis mill with any number of clients
device:
  id: [0x01234567, 0x89abcdef, 0x00112233, 0x44556677]
types:
  RunState: { enum: { reset: 0, stop: 1, hold: 2, running: 3, mstr: 4 } }
  Mode:
    { enum: { mdi: 0, memory: 1, none: 2, edit: 3, handle: 4, jog: 5, reference: 9, remote: 10 } }
tags:
  bool: { address: G0.0, overlaps: [bool_array] }
  bool_array: { address: G0.0, type: "bool[16]" }
  int16: { address: R200 }
  int16_array: { address: R220 }
  int16_big: { address: R2000 }
  int32: { address: D300 }
  int32_array: { address: R1000, type: "int32[5]" }
  int32_big: { address: R5000 }
  float32_array: { address: "#500" }
  float64: { address: "#100" }
  float64_array: { address: "#510" }
  string: { address: program.name }
  ramp_int: { address: feed, signal: { kind: steps, values: [0, 500, 1000, 1500] } }
  ramp_float: { address: X.absolute, signal: { kind: ramp, max: 100, by: 0.1 } }
  toggle: { address: G2.0 }
  write_bool: { address: R110.0 }
  write_int: { address: R100 }
  write_float: { address: "#101" }
  # It starts on int16, and so with its value.
  write_array: { address: R200, type: "int16[5]", overlaps: [int16] }

  drop_socket: { address: R9999, type: uint8, description: Writing 1 closes the writer's socket }

  mode: { address: status.aut, type: Mode, value: memory }
  run_state:
    address: status.run
    type: RunState
    signal: { kind: steps, values: [stop, running, hold], every: 5s }
  moving: { address: status.motion, type: bool, value: true }
  x_machine:
    address: X.machine
    type: float64
    signal: { kind: expression, expression: ramp_float - 300 }
  x_relative:
    address: X.relative
    type: float64
    signal: { kind: expression, expression: ramp_float }
  x_distance:
    address: X.distance
    type: float64
    signal: { kind: expression, expression: 100 - ramp_float }
  x_load: { address: X.load, type: int32, value: 12 }
  z_absolute: { address: Z.absolute, type: float64, value: -25.5 }
  z_machine: { address: Z.machine, type: float64, value: -125.5 }
  z_load: { address: Z.load, type: int32, value: 33 }
  spindle_speed: { address: S1.speed, type: int32, value: 2500 }
  spindle_load: { address: S1.load, type: int32, value: 37 }

  running_program: { address: program.running, type: int32, value: 2001 }
  main_program: { address: program.main, type: int32, value: 1000 }
  sequence: { address: program.sequence, type: int32, value: 120 }
  main_comment: { address: O1000, type: string, value: (MAIN), size: 500 }
  pocket_comment: { address: O2001, type: string, value: (POCKET), size: 1500 }

  power_on_time:
    address: timer.power_on
    type: float64
    signal: { kind: ramp, by: 100 }
  cycle_time:
    address: timer.cycle
    type: float64
    signal: { kind: ramp, by: 100, max: 14900 }

  stroke_limit: { address: param.1320, type: "float64[3]", value: [500, 400, 300] }
  loop_gain: { address: param.1825, type: "int16[3]", value: [3000, 3001, 3002] }
  program_options: { address: param.3401, type: bits, value: 0x41 }
  parts_count: { address: param.6711, type: int32, value: 42 }

  timed:
    address: OT0500.X
    type: bool
    text: + OVERTRAVEL (SOFT 1)
    access: read
    signal: { kind: steps, values: [false, true], every: 5s, loop: false }
  acknowledge: { address: PS0010, type: bool, text: IMPROPER G-CODE, value: true }
  auto_clear:
    address: OH0700
    type: bool
    text: "OVERHEAT: CONTROL UNIT"
    access: read
    signal: { kind: steps, values: [false, true, false, false, false], every: 2s }
  message_number: { address: message0.number, type: int16, value: 2001 }
  message: { address: message0.text, type: string, value: CHECK COOLANT }

  int64: null
  int64_array: null
  uint16: null
  uint32: null
  float32: null
  float32_big: null
  string_array: null
  string_empty: null
  string_max: null
  string_nul: null
  string_utf8: null
  datetime: null
  write_string: null
  endian: null
  read_only: null
reactions:
  - when: drop_socket
    if: drop_socket == 1
    set: { drop_socket: 0 }
    action: disconnect
    args: { client: writer }

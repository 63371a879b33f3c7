version: 1
simulator: pccc
extends: standard-tags
description: The standard tags, with every command and every type of file
device:
  files: { O0: 8, I1: 8, S2: 83, B3: 32, T4: 8, C5: 8, R6: 8, N7: 210, F8: 101, ST9: 101 }
tags:
  bool: { address: "B3:0/0", overlaps: [bool_array] }
  bool_array: { address: "B3:0", type: "bool[16]" }
  int16: { address: "N7:0" }
  int16_array: { address: "N7:10" }
  int16_big: { address: "N10:0" }
  float32: { address: "F8:0" }
  float32_array: { address: "F8:10" }
  string: { address: "ST9:0" }
  string_array: { address: "ST9:10" }
  string_empty: { address: "ST9:20" }
  string_max:
    address: ST9:21
    value: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901"
  string_nul: { address: "ST9:22" }
  string_utf8: { address: "ST9:23" }
  ramp_int: { address: "N7:1", type: int16 }
  ramp_float: { address: "F8:1" }
  toggle: { address: "B3:2/0" }
  write_bool: { address: "B3:1/0" }
  write_int: { address: "N7:100", type: int16 }
  write_float: { address: "F8:100" }
  write_string: { address: "ST9:100" }
  write_array: { address: "N7:200", type: "int16[10]" }

  timer: { address: "T4:0", type: timer, value: { PRE: 500, EN: true }, runs: repeat }
  counter: { address: "C5:0", type: counter, value: { PRE: 10 }, counts: timer }
  control: { address: "R6:0", type: control, value: { LEN: 10 } }
  inputs: { address: "I:1", type: int16, value: 5 }
  ascii: { address: "A12:0", type: string(8), value: simrack! }
  long: { address: "L19:0", type: int32, value: -123456789 }

  int32: null
  int32_array: null
  int32_big: null
  int64: null
  int64_array: null
  uint16: null
  uint32: null
  float32_big: null
  float64: null
  float64_array: null
  datetime: null
  endian: null
  read_only: null

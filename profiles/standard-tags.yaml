# The names, types and values of the standard device. Each simulator's standard profile extends
# this, gives every tag its address, and removes with null those that its protocol lacks.
version: 1
tags:
  bool: { type: bool, value: true }
  bool_array: { type: "bool[10]", fill: i % 3 == 0 }
  int16: { type: int16, value: -12345 }
  int16_array: { type: "int16[10]", fill: 100 * i - 500 }
  int16_big: { type: "int16[500]", fill: 258 + 514 * i }
  int32: { type: int32, value: -123456789 }
  int32_array: { type: "int32[10]", fill: 100001 * (i + 1) }
  int32_big: { type: "int32[500]", fill: 100001 * (i + 1) }
  int64: { type: int64, value: -9007199254740993 }
  int64_array: { type: "int64[10]", fill: 10000000001 * (i + 1) }
  uint16: { type: uint16, value: 54321 }
  uint32: { type: uint32, value: 4000000000 }
  float32: { type: float32, value: 1234.5678 }
  float32_array: { type: "float32[10]", fill: i + 0.25 }
  float32_big: { type: "float32[500]", fill: i + 0.25 }
  float64: { type: float64, value: 3.141592653589793 }
  float64_array: { type: "float64[10]", fill: i + 0.125 }
  string: { type: string, value: simrack }
  string_array: { type: "string[10]", fill: '"item" + i' }
  string_empty: { type: string, value: "" }
  # Its value is as long as the protocol's string, so each profile gives its own.
  string_max: { type: string }
  string_nul: { type: string, value: "sim\0rack" }
  string_utf8: { type: string, value: Grüße 温度 }
  datetime: { type: datetime, value: "2024-02-29T12:34:56Z" }
  ramp_int: { type: int32, signal: { kind: ramp, max: 1000, step: 1s } }
  ramp_float: { type: float32, signal: { kind: sine, min: -100, max: 100, period: 10s } }
  toggle: { type: bool, signal: { kind: toggle, every: 500ms } }
  write_bool: { type: bool }
  write_int: { type: int32 }
  write_float: { type: float32 }
  write_string: { type: string }
  write_array: { type: "int32[10]" }
  endian: { type: float32 }
  read_only: { type: int32, value: 42, access: read }

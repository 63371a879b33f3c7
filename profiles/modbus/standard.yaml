version: 1
simulator: modbus
extends: standard-tags
description: The standard tags, with every function and any unit id
device:
  identity:
    vendorName: simrack
    productCode: standard
    revision: "1.0"
    productName: simrack standard device
  files: { 1: 100 }
  exceptionStatus: 1010
tags:
  bool: { address: C1000 }
  bool_array: { address: C1010 }
  int16: { address: HR0 }
  int16_array: { address: HR10 }
  int16_big: { address: HR500 }
  int32: { address: HR2000 }
  int32_array: { address: HR2010 }
  int32_big: { address: HR8000 }
  uint16: { address: HR50 }
  uint32: { address: HR60 }
  float32: { address: HR3000 }
  float32_array: { address: HR3010 }
  float32_big: { address: HR4000 }
  float64: { address: HR5000 }
  float64_array: { address: HR5010 }
  ramp_int: { address: HR100 }
  ramp_float: { address: HR110 }
  toggle: { address: C0 }
  write_bool: { address: C1100 }
  write_int: { address: HR2100 }
  write_float: { address: HR3100 }
  write_array: { address: HR2200 }
  endian: { address: HR6000 }
  read_only: { address: IR0, type: int16 }

  drop_socket: { address: C99, type: bool, description: Writing 1 closes the writer's connection }

  # DL205 points, both where the hardware has them and where drivers that omit the base 2048 look.
  dl205_v2000: { address: HR1024, type: uint16, value: 2000 }
  dl205_x17: { address: DI2063, type: bool, value: true }
  dl205_x17_unbased: { address: DI15, type: bool, value: true }
  dl205_y10: { address: C2056, type: bool, value: true }
  dl205_y10_unbased: { address: C8, type: bool, value: true }

  int64: null
  int64_array: null
  string: null
  string_array: null
  string_empty: null
  string_max: null
  string_nul: null
  string_utf8: null
  write_string: null
  datetime: null
reactions:
  - {
      when: drop_socket,
      if: drop_socket,
      set: { drop_socket: false },
      action: disconnect,
      args: { client: writer },
    }
  - { when: dl205_y10, set: { dl205_y10_unbased: { expression: dl205_y10 } } }
  - { when: dl205_y10_unbased, set: { dl205_y10: { expression: dl205_y10_unbased } } }

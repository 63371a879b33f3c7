version: 1
simulator: modbus
description: A small device to make your own
device:
  byteOrder: ABCD # or CDAB, BADC, DCBA
  sparse: false # true: addresses without a tag get exception 02
tags:
  running: { address: C0, type: bool, value: true }
  level: { address: HR0, type: float32, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  setpoint: { address: HR2, type: int16, value: 50 }
  limits: { address: HR10, type: "int16[3]", value: [1, 2, 3], access: read }
  too_high: { address: DI0, type: bool, signal: { kind: expression, expression: level > setpoint } }
# faults:
#   - { kind: delay, ms: 20, jitter: 5 }

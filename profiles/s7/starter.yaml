version: 1
simulator: s7
description: A small CPU to make your own
device:
  slots: [1] # in rack 0; a client that asks for another slot is reset
  pdu: 480
  putGet: true # false: clients connect, and their reads and writes get 8104
  dbs:
    1: { size: 100 } # without a size, a DB ends with its last tag
tags:
  running: { address: M0.0, type: bool, value: true }
  level: { address: DB1.DBD0, type: real, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  setpoint: { address: DB1.DBW4, type: int, value: 50 }
  limits: { address: DB1.DBW6, type: "int[3]", value: [1, 2, 3], access: read }
  recipe: { address: DB1.STRING12, type: string(20), value: default }
  alarm: { address: I0.0, type: bool, signal: { kind: expression, expression: level > setpoint } }
# faults:
#   - { kind: delay, ms: 20, jitter: 5 }

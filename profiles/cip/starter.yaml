version: 1
simulator: cip
description: A small controller to make your own
device:
  path: "1,0" # the backplane, then the slot
types:
  Pump: { struct: { Running: BOOL, Speed: REAL, Name: string(20) } }
tags:
  Level: { type: REAL, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  Setpoint: { type: DINT, value: 50 }
  Limits: { type: "INT[3]", value: [1, 2, 3], access: read }
  TooHigh: { type: BOOL, signal: { kind: expression, expression: Level > Setpoint } }
  Pump1: { type: Pump, value: { Running: true, Name: Inlet } }
  Step: { address: "Program:MainProgram.Step", type: DINT }
# faults:
#   - { kind: delay, ms: 20, jitter: 5 }

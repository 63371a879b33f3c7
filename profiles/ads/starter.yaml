version: 1
simulator: ads
description: A small PLC to make your own
device:
  netId: 127.0.0.1.1.1
  taskCycle: 10ms
types:
  E_Mode: { enum: { Off: 0, Manual: 1, Auto: 2 } }
  ST_Tank: { struct: { eMode: E_Mode, rSetpoint: REAL, sName: STRING(20) } }
tags:
  MAIN.nCycles: { type: UDINT, signal: { kind: ramp, step: 10ms } }
  MAIN.rLevel: { type: REAL, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  GVL.stTank: { type: ST_Tank, value: { eMode: Auto, rSetpoint: 50, sName: Tank 1 } }
  GVL.aLimits: { type: "ARRAY [1..3] OF INT", value: [1, 2, 3], access: read }
  GVL.bTooHigh:
    type: BOOL
    at: "%QX0.0"
    signal: { kind: expression, expression: MAIN.rLevel > GVL.stTank.rSetpoint }
# faults:
#   - { kind: delay, ms: 20, jitter: 5 }

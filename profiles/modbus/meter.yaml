version: 1
simulator: modbus
description: A power meter with one connection, a sparse map and no half values
connections: { max: 1, idleTimeout: 2m }
device:
  units: { 1: {} }
  otherUnits: silence
  functions: [3, 4, 16, 43]
  limits: { readRegisters: 40, writeRegisters: 2 }
  sparse: true
  wholeValues: true
  identity: { vendorName: simrack, productCode: meter, revision: "1.0" }
tags:
  voltage:
    { address: IR0, type: "float32[3]", signal: { kind: random, min: 228, max: 232, step: 1s } }
  current:
    {
      address: IR6,
      type: "float32[3]",
      signal: { kind: sine, min: 4, max: 6, period: 1m, step: 1s },
    }
  power:
    address: IR12
    type: "float32[3]"
    signal: { kind: expression, expression: "voltage[i] * current[i]", step: 1s }
  frequency: { address: IR70, type: float32, value: 50 }
  energy:
    { address: IR72, type: uint32, signal: { kind: ramp, min: 100000, step: 1s }, description: Wh }
  serial: { address: HR0, type: string(16), value: SR-000001, access: read }
  ct_ratio: { address: HR20, type: float32, value: 1 }

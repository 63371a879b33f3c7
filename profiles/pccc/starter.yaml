version: 1
simulator: pccc
description: A small processor to make your own
device:
  files: { N7: 100 } # a file that is not listed grows to fit its tags
tags:
  running: { address: "B3:0/0", type: bool, value: true }
  level: { address: "F8:0", type: float32, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  setpoint: { address: "N7:0", type: int16, value: 50 }
  limits: { address: "N7:10", type: "int16[3]", value: [1, 2, 3], access: read }
  batch: { address: "ST9:0", type: string, value: first }
  cycle: { address: "T4:0", type: timer, value: { PRE: 500, EN: true }, runs: repeat }
  cycles: { address: "C5:0", type: counter, value: { PRE: 10 }, counts: cycle }
# faults:
#   - { kind: delay, ms: 20, jitter: 5 }

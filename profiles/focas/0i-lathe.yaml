# The series and version are those that a public project recorded from a 0i. The rest is made up.
version: 1
simulator: focas
description: A 0i lathe that works in inches, with four decimals and a rotary C axis with three
device:
  model: 0i
  series: D4G3
  version: "28.0"
  unit: inch
  decimals: 4
  paths:
    - { type: lathe, axes: [X, Z, { name: C, rotary: true, decimals: 3 }] }
  pmc: { R: 8000 }
tags:
  mode: { address: status.aut, type: int16, value: 1 }
  run_state: { address: status.run, type: int16, value: 3 }
  moving: { address: status.motion, type: bool, value: true }
  x: { address: X.absolute, type: float64, value: 1.2345 }
  z: { address: Z.absolute, type: float64, signal: { kind: ramp, min: -4, max: 0, by: -0.02 } }
  c: { address: C.absolute, type: float64, value: 90 }
  feed: { address: feed, type: int32, value: 12 }
  spindle_speed: { address: S1.speed, type: int32, value: 1200 }
  spindle_load: { address: S1.load, type: int32, signal: { kind: random, min: 20, max: 45 } }
  running_program: { address: program.running, type: int32, value: 12 }
  main_program: { address: program.main, type: int32, value: 12 }
  shaft: { address: O0012, type: string, value: (SHAFT), size: 500 }
  parts_count: { address: param.6711, type: int32, signal: { kind: ramp, step: 20100ms } }
  power_on_time: { address: timer.power_on, type: float64, signal: { kind: ramp, by: 100 } }
  servo_alarm: { address: SV0401.Z, type: bool, text: IMPROPER V_READY OFF }

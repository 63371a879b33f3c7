# A public project found that a 31i took five clients. The machine around it is made up.
version: 1
simulator: focas
extends: focas/standard
description: A 31i for five clients, with the standard mill as path 1 and a lathe as path 2
device:
  clients: 5
  paths:
    - { type: mill, axes: [X, Y, Z], spindles: [S1] }
    - { type: lathe, axes: [X, Z, { name: C, rotary: true }], spindles: [S2] }
tags:
  lathe_mode: { address: "2:status.aut", type: Mode, value: memory }
  lathe_run_state: { address: "2:status.run", type: RunState, value: running }
  lathe_x: { address: "2:X.absolute", type: float64, value: 42.5 }
  lathe_z:
    address: "2:Z.absolute"
    type: float64
    signal: { kind: ramp, min: -80, max: 0, by: -0.4 }
  lathe_feed: { address: "2:feed", type: int32, value: 240 }
  lathe_speed: { address: "2:S2.speed", type: int32, value: 1200 }
  lathe_program: { address: "2:program.running", type: int32, value: 3000 }
  lathe_main_program: { address: "2:program.main", type: int32, value: 3000 }
  lathe_parts_count: { address: "2:param.6711", type: int32, value: 7 }
  lathe_alarm: { address: "2:SV0401.Z", type: bool, text: IMPROPER V_READY OFF }

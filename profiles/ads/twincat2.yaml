version: 1
simulator: ads
description: A TwinCAT 2 runtime on port 801, with packed structs and names in capitals
device: { twincat: 2 }
types:
  E_State: { enum: { Idle: 0, Running: 1 } }
  ST_Recipe: { struct: { bActive: BOOL, nAmount: DINT, sName: STRING(20) } }
tags:
  # Global variables start with a dot.
  running: { address: .bRunning, type: BOOL, value: true }
  setpoint: { address: .nSetpoint, type: INT, value: 50, at: "%MB0" }
  recipe:
    { address: .stRecipe, type: ST_Recipe, value: { bActive: true, nAmount: 1200, sName: Mix 1 } }
  state: { address: MAIN.eState, type: E_State, value: Running }
  counter: { address: MAIN.nCounter, type: DINT, signal: { kind: ramp, step: 10ms } }
  level: { address: MAIN.rLevel, type: REAL, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  values: { address: MAIN.aValues, type: "ARRAY [1..10] OF REAL", fill: i + 0.25 }

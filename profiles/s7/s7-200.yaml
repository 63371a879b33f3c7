version: 1
simulator: s7
description: A CPU 226 behind a CP 243-1, reached by TSAP, with its V memory as DB1
connections: { max: 8 }
device:
  slots: []
  tsaps: [0x1000, 0x1001]
  pdu: 240
  jobs: 1
  services: [clock, control]
  areas: { I: 16, Q: 16, M: 32, T: 0, C: 0, SM: 550, AI: 64, AQ: 64 }
  readOnlyAreas: [AI]
  dbs: { 1: { size: 10240 } }
tags:
  always_on: { address: SM0.0, type: bool, value: true, access: read }
  second_pulse: { address: SM0.5, type: bool, access: read, signal: { kind: toggle, every: 500ms } }
  analog_input: { address: AIW0, type: int, signal: { kind: sine, min: 0, max: 32000, period: 1m } }
  running: { address: V0.0, type: bool, value: true }
  setpoint: { address: VW2, type: int, value: 50 }
  level: { address: VD4, type: real, signal: { kind: sine, min: 0, max: 100, period: 10s } }

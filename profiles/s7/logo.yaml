version: 1
simulator: s7
description: A LOGO! 8, reached by TSAP, with its VM as DB1 and nothing but reads and writes
connections: { max: 8 }
device:
  slots: []
  tsaps: [0x0200, 0x0102]
  pdu: 240
  jobs: 1
  services: []
  areas: { I: 3, Q: 3, M: 8, T: 0, C: 0 }
  dbs: { 1: { size: 1470 } }
tags:
  parameter: { address: VW0, type: int, value: 50 }
  input_1: { address: V1024.0, type: bool, signal: { kind: toggle, every: 1s } }
  analog_input_1:
    { address: VW1032, type: int, signal: { kind: sine, min: 0, max: 1000, period: 1m } }
  output_1: { address: V1064.0, type: bool }
  marker_1: { address: V1104.0, type: bool }

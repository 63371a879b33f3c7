version: 1
simulator: s7
extends: s7/standard
description: A CPU 315-2 PN/DP in slot 2, with a PDU of 240 and timers that cannot be written
connections: { max: 16 }
device:
  slots: [2]
  pdu: 240
  jobs: 2
  jobLimit: granted
  services: [szl, clock, blocks, control, password, cyclic, messages]
  areas: { I: 2048, Q: 2048, M: 2048, T: 256, C: 256 }
  readOnlyAreas: [T, C]
  identity:
    orderNumber: 6ES7 315-2EH14-0AB0
    hardware: 3
    firmware: 3.2.7
    bootLoader: 32.9.9
    stationName: S7300/ET200M station_1
    copyright: Original Siemens Equipment
    moduleType: CPU 315-2 PN/DP
    connections: 16

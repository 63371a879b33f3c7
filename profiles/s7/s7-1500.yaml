version: 1
simulator: s7
extends: s7/s7-1200
description: A CPU 1516-3 PN/DP with PUT/GET permitted and a PDU of 960
connections: { max: 128 }
device:
  pdu: 960
  longReplies: close
  szl: [0x00, 0x11, 0x1c, 0x24, 0x31, 0x74]
  areas: { I: 32768, Q: 32768, M: 16384 }
  identity:
    orderNumber: 6ES7 516-3AN02-0AB0
    hardware: 1
    firmware: 2.9.2
    stationName: S71500/ET200MP station_1
    copyright: Original Siemens Equipment
    moduleType: CPU 1516-3 PN/DP
    connections: 128

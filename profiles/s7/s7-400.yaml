version: 1
simulator: s7
extends: s7/standard
description: A CPU 416-3 PN/DP in slot 3, with a PDU of 480 and every service
connections: { max: 64 }
device:
  slots: [3]
  pdu: 480
  jobs: 2
  jobLimit: granted
  areas: { I: 16384, Q: 16384, M: 16384, T: 2048, C: 2048 }
  identity:
    orderNumber: 6ES7 416-3ES06-0AB0
    firmware: 6.0.3
    stationName: SIMATIC 400(1)
    copyright: Original Siemens Equipment
    moduleType: CPU 416-3 PN/DP
    connections: 64

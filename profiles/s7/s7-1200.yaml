version: 1
simulator: s7
extends: s7/standard
description: A CPU 1212C with PUT/GET permitted, a PDU of 240, and little but reads and writes
connections: { max: 8 }
device:
  slots: [0, 1]
  tsaps: [SIMATIC-ROOT-HMI, SIMATIC-ROOT-ES]
  pdu: 240
  jobs: 3
  jobLimit: granted
  services: [szl]
  szl: [0x00, 0x11, 0x24, 0x31]
  areas: { I: 1024, Q: 1024, M: 4096, T: 0, C: 0 }
  identity:
    generation: tia
    orderNumber: 6ES7 212-1AE40-0XB0
    hardware: 10
    firmware: 4.4.0
    connections: 8

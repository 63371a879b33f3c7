version: 1
simulator: pccc
extends: pccc/standard
description: A PLC-5/30, with 1000 elements to a file and a reason with each refusal
device:
  identity: { productName: PLC-5/30 C/K - 1785-ENET 2.17, productCode: 0x12, revision: "3.11" }
  fileTypes: [B, T, C, R, N, F, ST, A]
  files: { S2: 128 }
  functions:
    - echo
    - diagnostic-status
    - word-range-read
    - word-range-write
    - read-modify-write
    - typed-read
    - typed-write
    - logical-read
    - logical-write
  extendedStatus: true
connections: { max: 64 }
tags:
  long: null

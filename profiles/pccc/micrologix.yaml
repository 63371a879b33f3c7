version: 1
simulator: pccc
extends: pccc/slc500
description: A MicroLogix 1400, with L files and four connections
device:
  identity: { productName: 1766-L32BWA B/11.00, productCode: 0x5a, revision: "2.11" }
  fileTypes: [B, T, C, R, N, F, ST, A, L]
  files: { S2: 66 }
  wordsPerSlot: 8
connections: { max: 4 }
tags:
  long: { address: "L19:0", type: int32, value: -123456789 }

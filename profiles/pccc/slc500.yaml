version: 1
simulator: pccc
extends: pccc/standard
description: An SLC 5/05, with 256 elements to a file, no L files and no word range commands
device:
  fileTypes: [B, T, C, R, N, F, ST, A]
  functions:
    - echo
    - diagnostic-status
    - read-directory
    - logical-read
    - logical-write
    - masked-write
    - typed-read
    - typed-write
  limits: { elements: 256, files: 256, readBytes: 236, writeBytes: 234 }
connections: { max: 44 }
tags:
  # 500 words do not fit one file, so they go on in the next.
  int16_big: { type: "int16[256]" }
  int16_big_rest: { address: "N11:0", type: "int16[244]", fill: 258 + 514 * (i + 256) }
  long: null

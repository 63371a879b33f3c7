version: 1
simulator: modbus
extends: modbus/standard
description: A gateway to the standard device as unit 1, a word-swapped unit 2 and a dead unit 3
device:
  units:
    1: {}
    2: { byteOrder: CDAB, sparse: true, identity: { productName: simrack flow meter } }
    3: { dead: true }
tags:
  flow: { address: "2:HR0", type: float32, signal: { kind: sine, min: 10, max: 20, period: 1m } }
  total: { address: "2:HR2", type: uint32, value: 305419896 }
faults:
  # A gateway gives up on a silent unit only after its own timeout, and other requests wait.
  - { kind: delay, ms: 500, match: { unit: 3 } }

version: 1
simulator: focas
description: A small mill to make your own
device:
  model: 31i # or 0i
  paths:
    - { type: mill, axes: [X, Y, Z], spindles: [S1] }
tags:
  run: { address: status.run, type: int16, value: 3 }
  x: { address: X.absolute, type: float64, signal: { kind: sine, min: 0, max: 100, period: 10s } }
  feed: { address: feed, type: int32, value: 1500 }
  parts: { address: param.6711, type: int32, signal: { kind: ramp, step: 30s } }
  offset: { address: "#500", type: float64, value: 12.345 }
  door_closed: { address: X8.4, type: bool, value: true }
  overtravel:
    address: OT0500.X
    type: bool
    text: + OVERTRAVEL (SOFT 1)
    signal: { kind: expression, expression: x > 95 }
# faults:
#   - { kind: error, code: EW_BUSY, match: { op: read-position }, every: 10 }

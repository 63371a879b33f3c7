version: 1
simulator: cip
extends: cip/standard
description: A CompactLogix 5370 at version 20, which knows tags by name only and has no LREAL
device:
  identity: { productName: 1769-L18ER/A LOGIX5318ER, productCode: 0x9a, revision: "20.19" }
  forwardOpen: { max: 256 }
connections: { max: 120 }
tags:
  uint16: null
  uint32: null
  float64: null
  float64_array: null

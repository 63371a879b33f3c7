version: 1
simulator: cip
extends: cip/compactlogix
description: A ControlLogix 5561 behind a 1756-ENBT, which refuses Large Forward Open
device:
  identity: { productName: 1756-L61/B LOGIX5561, productCode: 0x36, revision: "20.19" }
  bridge: { productName: 1756-ENBT/A }
  forwardOpen: { bytes: 511, max: 128 }
connections: { max: 64 }

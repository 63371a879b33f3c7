version: 1
simulator: cip
extends: cip/standard
description: A ControlLogix 5580 in slot 0, with an input module's tag and a limit on connections
device:
  identity: { productName: 1756-L81E/B, productCode: 0xa4, revision: "32.11" }
  forwardOpen: { max: 250 }
connections: { max: 512 }
types:
  DigitalInputs: { struct: { Fault: int32, Data: int32 } }
tags:
  inputs: { address: "Local:1:I", type: DigitalInputs, value: { Data: 5 }, access: read }

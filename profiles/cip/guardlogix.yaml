version: 1
simulator: cip
extends: cip/controllogix
description: A GuardLogix 5580, whose safety tags refuse writes
device:
  identity: { productName: 1756-L81ES/B, productCode: 0xd3 }
tags:
  emergency_stop_ok: { address: EStopOk, type: bool, value: true, safety: true }
  safe_speed: { address: "Program:SafetyProgram.SafeSpeed", type: int32, value: 250, safety: true }

# A wire address is the memory's base plus its octal number: X17 is DI 2048 + 15, V2000 is HR1024.
# The bases are from the H2-ECOM100 manual. The sizes, limits, orders and function list have not
# been checked against hardware.
version: 1
simulator: modbus
description: A DirectLOGIC DL205 behind an H2-ECOM100, with BCD, low word first and four connections
connections: { max: 4 }
device:
  byteOrder: CDAB
  stringOrder: low-first
  functions: [1, 2, 3, 4, 5, 6, 15, 16]
  limits: { readRegisters: 127, writeRegisters: 100 }
  tables:
    DI: [0-2047, 2048-3071, 3072-3583] # GX, X, SP
    C: [0-2047, 2048-3071, 3072-5119, 5120-6143, 6144-6655] # GY, Y, C, S, T and CT
    HR: [0-17055, 17500-17505, 17510-17599] # V memory, module version, device data
    IR: [0-255, 512-767, 17500-17505, 17510-17599] # timers, counters, and the same two
tags:
  X17: { address: DI2063, type: bool, value: true }
  SP1: { address: DI3073, type: bool, value: true, description: Always on }
  SP4:
    {
      address: DI3076,
      type: bool,
      signal: { kind: toggle, every: 500ms },
      description: The 1 s clock,
    }
  Y10: { address: C2056, type: bool, value: true }
  relay_C0: { address: C3072, type: bool }
  V0:
    {
      address: IR0,
      type: bcd16,
      signal: { kind: ramp, max: 9999 },
      description: Timer T0 in tenths,
    }
  V1000:
    {
      address: IR512,
      type: bcd16,
      signal: { kind: ramp, max: 9999, step: 1s },
      description: Counter CT0,
    }
  V2000: { address: HR1024, type: bcd16, value: 1234 }
  V2001: { address: HR1025, type: uint16, value: 2000 }
  V2002: { address: HR1026, type: bcd32, value: 12345678 }
  V2004: { address: HR1028, type: float32, value: 1234.5678 }
  V2010: { address: HR1032, type: string(16), value: simrack }

version: 1
simulator: cip
extends: standard-tags
description: The standard tags in a ControlLogix 5580, with a nested UDT, a timer and a program
types:
  Limits: { struct: { Low: float32, High: float32 } }
  Motor:
    struct:
      Running: bool
      Faulted: bool
      Speed: float32
      Starts: int32
      Limits: Limits
      Name: string(20)
      History: int16[4]
tags:
  bool: { address: bTest }
  bool_array: { address: abTest, type: "bool[32]" }
  int16: { address: iTest }
  int16_array: { address: aiTest }
  int16_big: { address: aiBig }
  int32: { address: diTest }
  int32_array: { address: adiTest }
  int32_big: { address: adiBig }
  int64: { address: liTest }
  int64_array: { address: aliTest }
  uint16: { address: uiTest }
  uint32: { address: udiTest }
  float32: { address: rTest }
  float32_array: { address: aReal }
  float32_big: { address: aRealBig }
  float64: { address: Motor1_Position }
  float64_array: { address: alrTest }
  string: { address: sIdentity }
  string_array: { address: asNames }
  string_empty: { address: sEmpty }
  string_max:
    address: sMax
    value: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901"
  string_nul: { address: sNul }
  string_utf8: { address: sUtf8 }
  ramp_int: { address: StepCounter, signal: { kind: ramp, max: 10000, step: 1s } }
  ramp_float: { address: Motor1_Speed, signal: { kind: ramp, max: 60, step: 2s } }
  flags: { address: Flags, type: "bool[32]" }
  toggle: { address: "Flags[0]", overlaps: [flags] }
  write_bool: { address: bWriteTarget }
  write_int: { address: StepIndex }
  write_float: { address: rSetpoint }
  write_string: { address: sLastWrite }
  write_array: { address: adiWriteTarget }
  read_only: { address: diReadOnly }

  int32_huge:
    address: adiHuge
    type: int32[2000]
    fill: 100001 * (i + 1)
    description: Too long for any connection, so it is read in fragments
  int32_cube: { address: adiCube, type: "int32[2,3,4]", fill: i }
  motor:
    address: Motor1
    type: Motor
    value:
      Running: true
      Speed: 1450.5
      Starts: 7
      Limits: { Low: 100, High: 1800 }
      Name: Conveyor
      History: [1, 2, 3, 4]
  timer: { address: CycleTimer, type: timer, value: { PRE: 5000, EN: true }, runs: repeat }
  counter: { address: CycleCounter, type: counter, value: { PRE: 10 }, counts: timer }
  control: { address: QueueControl, type: control, value: { LEN: 10 } }
  program_int: { address: "Program:MainProgram.Step", type: int32, value: 3 }

  datetime: null
  endian: null

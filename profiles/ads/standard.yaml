version: 1
simulator: ads
extends: standard-tags
description: The standard tags and every kind of type, in a TwinCAT 3 runtime on port 851
types:
  E_State: { enum: { Idle: 0, Running: 1, Faulted: -1 } }
  T_Speed: { alias: REAL }
  ST_Point: { struct: { x: LREAL, y: LREAL } }
  ST_Status: { struct: { bReady: BIT, bBusy: BIT, bError: BIT, nCode: UINT } }
  ST_Machine:
    struct:
      bEnabled: BOOL
      sName: STRING(20)
      eState: E_State
      aPath: ARRAY [1..2] OF ST_Point
      stStatus: ST_Status
    memberAttributes: { sName: { OPC.UA.DA: "1" } }
  ST_Packed: { struct: { nId: BYTE, nValue: DINT }, packMode: 1 }
  U_Word: { struct: { nWord: WORD, aBytes: "ARRAY [0..1] OF BYTE" }, union: true }
  FB_Motor:
    functionBlock: true
    struct: { bRunning: BOOL, rSpeed: REAL }
    methods:
      Accelerate:
        inputs: { rBy: REAL }
        set: { rSpeed: rSpeed + rBy }
        returns: { type: REAL, expression: rSpeed }
        outputs: { bTooFast: { type: BOOL, expression: rSpeed > 3000 } }
tags:
  bool: { address: GVL.bTest }
  bool_array: { address: GVL.abTest }
  int16: { address: GVL.iTest }
  int16_array: { address: GVL.aiTest }
  int16_big: { address: GVL.aiBig }
  int32: { address: GVL.diTest }
  int32_array: { address: GVL.adiTest }
  int32_big: { address: GVL.adiBig }
  int64: { address: GVL.liTest }
  int64_array: { address: GVL.aliTest }
  uint16: { address: GVL.uiTest }
  uint32: { address: GVL.udiTest }
  float32: { address: GVL.rTest }
  float32_array: { address: GVL.arTest }
  float32_big: { address: GVL.arBig }
  float64: { address: GVL.lrTest }
  float64_array: { address: GVL.alrTest }
  datetime: { address: GVL.dtTimestamp }
  toggle: { address: GVL.bToggle }
  write_bool: { address: GVL.bWriteTarget }
  write_int: { address: GVL.diWriteTarget }
  write_float: { address: GVL.rWriteTarget }
  write_array: { address: GVL.adiWriteTarget }
  read_only: { address: GVL.diReadOnly }
  ramp_int: { address: MAIN.nRamp, signal: { kind: ramp, step: 10ms } }
  ramp_float: { address: MAIN.rSine }
  string: { address: GVL.sIdentity, type: STRING(255) }
  string_array: { address: GVL.asNames, type: "ARRAY [0..9] OF STRING(255)" }
  string_empty: { address: GVL.sEmpty, type: STRING(255) }
  string_max: { address: GVL.sFull, type: STRING(16), value: 0123456789abcdef }
  string_utf8: { address: GVL.sUtf8, type: STRING(255), attributes: { TcEncoding: UTF-8 } }
  write_string: { address: GVL.sWriteTarget, type: STRING(255) }

  wstring: { address: GVL.wsIdentity, type: WSTRING(255), value: Grüße 温度 }
  write_wstring: { address: GVL.wsWriteTarget, type: WSTRING(255) }
  uint64: { address: GVL.uliTest, type: ULINT, value: "18446744073709551615" }
  time: { address: GVL.tTest, type: TIME, value: 1.5s }
  ltime: { address: GVL.ltTest, type: LTIME, value: 1.5ms }
  date: { address: GVL.dTest, type: DATE, value: "2024-02-29" }
  time_of_day: { address: GVL.todTest, type: TOD, value: "12:34:56.789" }
  enum: { address: GVL.eState, type: E_State, value: Running }
  alias: { address: GVL.rAlias, type: T_Speed, value: 12.5 }
  motor: { address: GVL.fbMotor, type: FB_Motor, value: { bRunning: true, rSpeed: 1450.5 } }
  machine:
    address: GVL.stMachine
    type: ST_Machine
    description: A nested struct
    value:
      bEnabled: true
      sName: Presse 1
      eState: Faulted
      aPath: [{ x: 1, y: 2 }, { x: 3, y: 4 }]
      stStatus: { bReady: true, bError: true, nCode: 7 }
  packed: { address: GVL.stPacked, type: ST_Packed, value: { nId: 1, nValue: -2 } }
  union: { address: GVL.uWord, type: U_Word, value: { nWord: 0x1234 } }
  matrix: { address: GVL.aMatrix, type: "ARRAY [-1..1, 1..2] OF INT", fill: i + 1 }
  pointer: { address: GVL.pMotor, type: POINTER TO FB_Motor, value: GVL.fbMotor }
  reference: { address: GVL.refInt, type: REFERENCE TO INT, value: GVL.iTest }
  marker: { address: GVL.nMarker, at: "%MB2048", type: WORD, value: 0xbeef }
  input: { address: GVL.bInput, at: "%IX0.1", type: BOOL, value: true }
  output: { address: GVL.nOutput, at: "%QB0", type: INT }
  retained: { address: GVL.nRetained, at: retain, type: UDINT }

  # A STRING ends at its first zero.
  string_nul: null
  endian: null

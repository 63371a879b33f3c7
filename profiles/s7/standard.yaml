version: 1
simulator: s7
extends: standard-tags
description: The standard tags in rack 0, slots 0 to 2, with a PDU of up to 960 and every service
device:
  jobLimit: cpu
tags:
  bool: { address: M0.0 }
  bool_array: { address: DB1.DBX0.0, type: "bool[16]" }
  int16: { address: DB1.DBW12 }
  int16_array: { address: DB1.DBW20 }
  int16_big: { address: DB2.DBW0 }
  int32: { address: DB1.DBD100 }
  int32_array: { address: DB1.DBD110 }
  int32_big: { address: DB4.DBD0 }
  int64: { address: DB1.DBLW200 }
  int64_array: { address: DB1.DBLW210 }
  uint16: { address: DB1.DBW300 }
  uint32: { address: DB1.DBD310 }
  float32: { address: DB1.DBD404 }
  float32_array: { address: DB1.DBD410 }
  float32_big: { address: DB3.DBD0 }
  float64: { address: DB1.DBLW500 }
  float64_array: { address: DB1.DBLW510 }
  # More than 98 characters run into its neighbours, as they would in a CPU.
  string: { address: DB1.STRING600, overlaps: [string_array, datetime] }
  string_array: { address: DB1.STRING700, type: "string(8)[10]" }
  string_empty: { address: DB1.STRING150, type: string(14) }
  string_nul: { address: DB1.STRING166, type: string(14) }
  string_utf8: { address: DB1.STRING182, type: string(14) }
  string_max:
    address: DB1.STRING1200
    value: "\
      0123456789012345678901234567890123456789012345678901234567890123456789\
      0123456789012345678901234567890123456789012345678901234567890123456789\
      0123456789012345678901234567890123456789012345678901234567890123456789\
      01234567890123456789012345678901234567890123"
  datetime: { address: DB1.DT800 }
  ramp_int: { address: DB1.DBW10, type: int16 }
  ramp_float: { address: DB1.DBD400 }
  toggle: { address: M2.0 }
  write_bool: { address: M1.0 }
  write_int: { address: DB1.DBW900, type: int16 }
  write_float: { address: DB1.DBD904 }
  write_string: { address: DB1.STRING908, type: string(90) }
  write_array: { address: DB1.DBW1000, type: "int16[10]" }
  endian: { address: DB1.DBD1100 }

  # The types that only S7 has.
  s7_char: { address: DB5.DBB0, type: char, value: S }
  s7_wchar: { address: DB5.DBW2, type: wchar, value: 温 }
  s7_s5time: { address: DB5.DBW4, type: s5time, value: 12.7s }
  s7_date: { address: DB5.DBW6, type: date, value: "2024-02-29" }
  s7_time: { address: DB5.DBD8, type: time, value: -1234ms }
  s7_tod: { address: DB5.DBD12, type: time_of_day, value: "12:34:56.789" }
  s7_dtl: { address: DB5.DTL16, type: dtl, value: "2024-02-29T12:34:56.789Z" }
  s7_wstring: { address: DB5.WSTRING28, type: wstring(20), value: Grüße 温度 }

  read_only: null

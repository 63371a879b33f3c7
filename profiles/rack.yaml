# An example of a rack file: simrack up profiles/rack.yaml
version: 1
simulators:
  plc: { profile: modbus }
  gateway: { profile: modbus/gateway, port: 5021, adminPort: 9421 }
  meter: { profile: modbus/meter, port: 5022, adminPort: 9422 }

import modbusSerial from "modbus-serial";

const registers = new Array(10_000).fill(0);
const vector = {
  getHoldingRegister: (address) => registers[address],
  getMultipleHoldingRegisters: (address, count) => registers.slice(address, address + count),
};
const options = { host: "127.0.0.1", port: Number(process.argv[2]), unitID: 1 };
new modbusSerial.ServerTCP(vector, options).on("socketError", () => {});

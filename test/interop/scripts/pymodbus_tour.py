"""Calls every function through pymodbus, and prints what it returned. Usage: TRANSPORT FRAMER WHERE [CA]"""

import json
import ssl
import sys

from pymodbus import FramerType
from pymodbus import client as clients
from pymodbus.pdu import FileRecord

transport, framer, where = sys.argv[1:4]
options = {"framer": FramerType[framer], "timeout": 10, "retries": 0}
if transport == "serial":
    client = clients.ModbusSerialClient(where, **options)
else:
    if transport == "tls":
        options["sslctx"] = ssl.create_default_context(cafile=sys.argv[4])
        options["sslctx"].check_hostname = False
    client = getattr(clients, f"Modbus{transport.title()}Client")("127.0.0.1", port=int(where), **options)
assert client.connect()

client.write_coil(1100, True)
client.write_coils(1101, [False, True])
client.write_register(2200, 2)
client.write_registers(2201, [0x12, 7])
client.mask_write_register(address=2201, and_mask=0xF2, or_mask=0x25)
client.write_file_record([FileRecord(file_number=1, record_number=3, record_data=b"abcd")])
records = client.read_file_record([FileRecord(file_number=1, record_number=3, record_length=4)]).records
result = {
    "coils": client.read_coils(1100, count=3).bits[:3],
    "input": client.read_discrete_inputs(15).bits[0],
    "holding": client.read_holding_registers(500, count=125).registers[-1],
    "inputRegister": client.read_input_registers(0).registers,
    "readWrite": client.readwrite_registers(read_address=2201, read_count=2, write_address=2202, values=[9]).registers,
    "fifo": client.read_fifo_queue(address=2200).values,
    "file": records[0].record_data.decode(),
    "status": client.read_exception_status().status,
    "echo": client.diag_query_data(b"hi").message.decode(),
    "completed": client.diag_get_comm_event_counter().count,
    "events": client.diag_get_comm_event_log().events[:2],
    "serverId": client.report_device_id().identifier.decode("latin1"),
    "identity": [text.decode() for text in client.read_device_information(read_code=2).information.values()],
    "exception": client.read_holding_registers(65535, count=2).exception_code,
    "exceptions": int.from_bytes(client.diag_read_bus_exception_error_count().message, "big"),
}
print(json.dumps(result))

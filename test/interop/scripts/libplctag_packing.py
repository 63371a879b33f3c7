"""Reads many tags at once, which the library packs, over two connections. Prints the values."""

import ctypes
import json
import sys
import time

PENDING = 1
library = ctypes.CDLL(sys.argv[1])
common = f"protocol=ab-eip&gateway=127.0.0.1:{sys.argv[2]}&path=1,0&plc=controllogix"
tags = [
    library.plc_tag_create(f"{common}&name=adiBig[{index}]&connection_group_id={index % 2}".encode(), 8000)
    for index in range(100)
]
for tag in tags:
    library.plc_tag_read(tag, 0)
while any(library.plc_tag_status(tag) == PENDING for tag in tags):
    time.sleep(0.01)
print(json.dumps([library.plc_tag_status(tag) or library.plc_tag_get_int32(tag, 0) for tag in tags]))

"""Calls any function of a FOCAS library, FANUC's or the shim, for tests that know its structs.

A line on stdin is [function, argument...], where an argument is a number or the hex of a buffer.
The answer is [returned, buffer...], with the buffers as the call left them.
"""

import ctypes
import json
import sys

library = ctypes.CDLL(sys.argv[1])
for line in sys.stdin:
    name, *given = json.loads(line)
    function = getattr(library, name)
    function.restype = ctypes.c_short
    arguments = [
        ctypes.c_long(each)
        if isinstance(each, int)
        else ctypes.create_string_buffer(bytes.fromhex(each), len(each) // 2)
        for each in given
    ]
    returned = function(*arguments)
    buffers = [each.raw.hex() for each in arguments if not isinstance(each, ctypes.c_long)]
    print(json.dumps([returned, *buffers]), flush=True)

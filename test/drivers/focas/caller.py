"""Calls any function of a FOCAS library, FANUC's or the shim, for tests that know its structs.

A line on stdin is [function, argument...], where an argument is a number or the hex of a buffer.
The answer is [returned, buffer...], with the buffers as the call left them. A function's name
that ends in & is called on a new thread.
"""

import ctypes
import json
import sys
import threading

library = ctypes.CDLL(sys.argv[1])


def call(name, given):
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


for line in sys.stdin:
    name, *given = json.loads(line)
    if name.endswith("&"):
        threading.Thread(target=call, args=(name[:-1], given), daemon=True).start()
    else:
        call(name, given)

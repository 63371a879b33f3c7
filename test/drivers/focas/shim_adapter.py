import struct
import sys
from ctypes import CDLL, byref, c_short, c_ushort, create_string_buffer

import pmc
from adapter import run_adapter

library = CDLL(sys.argv[1])


def call(name, *arguments):
    function = getattr(library, name)
    function.restype = c_short
    if code := function(*arguments):
        raise RuntimeError(f"{name} returned {code}")


class Shim:
    def connect(self, request):
        self.handle = c_ushort()
        seconds = request["timeoutMs"] // 1000
        call("cnc_allclibhndl3", request["host"].encode(), request["port"], seconds, byref(self.handle))

    def fill(self, layout, name, *arguments):
        out = create_string_buffer(struct.calcsize(layout))
        call(name, self.handle, *arguments, out)
        return struct.unpack(layout, out)

    def read_range(self, place):
        span = (place.area, place.type, place.first, place.last, 8 + place.size)
        return self.fill(f"8x{place.size}s", "pmc_rdpmcrng", *span)[0]

    def read_macro(self, number):
        value, decimals = self.fill("<4xih2x", "cnc_rdmacro", number, 10)
        return value / 10**decimals

    def read(self, request):
        address = request["address"]
        if address == "feed":
            return self.fill("<4xi", "cnc_actf")[0]
        if address == "program.name":
            return self.fill("36s4x", "cnc_exeprgname")[0].rstrip(b"\0").decode()
        if address == "X.absolute":
            unused = create_string_buffer(64)
            (decimals,) = self.fill("<h62x", "cnc_getfigure", 0, unused, unused)
            return self.fill("<4xi", "cnc_absolute", 1, 8)[0] / 10**decimals
        if address.startswith("#"):
            values = [self.read_macro(int(address[1:]) + i) for i in range(request.get("count", 1))]
            return values if "count" in request else values[0]
        place = pmc.Range(request, "<")
        return place.value_of(self.read_range(place))

    def write(self, request):
        address, value = request["address"], request["value"]
        if address.startswith("#"):
            call("cnc_wrmacro", self.handle, int(address[1:]), 10, round(value * 1000), 3)
            return
        place = pmc.Range(request, "<")
        if place.is_bits:
            # FOCAS writes nothing smaller than a byte.
            value = self.read_range(place)[0] & ~(1 << place.bit) | value << place.bit
        head = struct.pack("<hhHH", place.area, place.type, place.first, place.last)
        data = place.format.pack(*(value if place.is_array else [value]))
        call("pmc_wrpmcrng", self.handle, 8 + place.size, head + data)

    def close(self, _request):
        call("cnc_freelibhndl", self.handle)


call("cnc_startupprocess", 0, b"focas.log")
run_adapter(Shim())

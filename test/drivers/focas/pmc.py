"""Between the contract's places and the PMC's ranges of bytes."""

import re
import struct

AREAS = "GFYXARTKCD"
# Each type's code on the wire, and its format.
TYPES = {"bool": (0, "B"), "uint8": (0, "B"), "int16": (1, "h"), "int32": (2, "i")}
ADDRESS = re.compile(rf"([{AREAS}])(\d+)(?:\.(\d))?")


class Range:
    def __init__(self, request, byte_order):
        area, first, bit = ADDRESS.fullmatch(request["address"]).groups()
        self.area, self.first, self.bit = AREAS.index(area), int(first), int(bit or 0)
        self.is_bits, self.is_array = request["type"] == "bool", "count" in request
        self.count = request.get("count", 1)
        self.type, letter = TYPES[request["type"]]
        elements = (self.bit + self.count + 7) // 8 if self.is_bits else self.count
        self.format = struct.Struct(f"{byte_order}{elements}{letter}")
        self.size = self.format.size
        self.last = self.first + self.size - 1

    def value_of(self, data):
        values = list(self.format.unpack(data))
        if self.is_bits:
            bits = int.from_bytes(data, "little") >> self.bit
            values = [bool(bits >> index & 1) for index in range(self.count)]
        return values if self.is_array else values[0]

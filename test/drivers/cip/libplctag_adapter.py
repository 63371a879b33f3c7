"""Usage: libplctag_adapter.py LIBRARY ATTRIBUTES, the latter such as plc=slc500."""

import ctypes
import sys

from adapter import run_adapter

NUMBERS = {
    "int16": ctypes.c_int16,
    "int32": ctypes.c_int32,
    "int64": ctypes.c_int64,
    "uint16": ctypes.c_uint16,
    "uint32": ctypes.c_uint32,
    "float32": ctypes.c_float,
    "float64": ctypes.c_double,
}
# A PCCC request carries up to 244 bytes, and the library does not split one.
MOST_PCCC_ELEMENTS = {"int16": 100, "float32": 50, "string": 2}

library = ctypes.CDLL(sys.argv[1])
library.plc_tag_decode_error.restype = ctypes.c_char_p
is_pccc = any(plc in sys.argv[2] for plc in ("slc500", "micrologix", "plc5", "lgxpccc"))


def checked(status):
    if status < 0:
        raise RuntimeError(library.plc_tag_decode_error(status).decode())
    return status


def get_value(tag, kind, index, count):
    if kind == "bool":
        return bool(checked(library.plc_tag_get_bit(tag, index)))
    if kind == "bytes":
        raw = ctypes.create_string_buffer(library.plc_tag_get_size(tag))
        checked(library.plc_tag_get_raw_bytes(tag, 0, raw, len(raw)))
        return raw.raw.hex()
    offset = index * library.plc_tag_get_size(tag) // count
    if kind == "string":
        length = checked(library.plc_tag_get_string_length(tag, offset))
        text = ctypes.create_string_buffer(length + 1)
        checked(library.plc_tag_get_string(tag, offset, text, length + 1))
        return text.raw[:length].decode()
    getter = getattr(library, f"plc_tag_get_{kind}")
    getter.restype = NUMBERS[kind]
    return str(getter(tag, offset)) if kind == "int64" else getter(tag, offset)


def set_value(tag, kind, index, value):
    if kind == "bool":
        return library.plc_tag_set_bit(tag, index, value)
    if kind == "string":
        return library.plc_tag_set_string(tag, 0, value.encode())
    number = NUMBERS[kind](value)
    return getattr(library, f"plc_tag_set_{kind}")(tag, index * ctypes.sizeof(number), number)


class Libplctag:
    def connect(self, request):
        self.gateway = f"{request['host']}:{request['port']}"
        self.timeout, self.tags = request["timeoutMs"], {}

    def tag(self, name, kind, count):
        # Bits are counted in the words that hold them.
        elements = 1 if kind == "bool" else count
        text = f"protocol=ab-eip&gateway={self.gateway}&{sys.argv[2]}&name={name}&elem_count={elements}"
        if text not in self.tags:
            self.tags[text] = checked(library.plc_tag_create(text.encode(), self.timeout))
        return self.tags[text]

    def read_elements(self, name, kind, count):
        tag = self.tag(name, kind, count)
        checked(library.plc_tag_read(tag, self.timeout))
        return [get_value(tag, kind, index, count) for index in range(count)]

    def read(self, request):
        name, kind, count = request["address"], request["type"], request.get("count", 1)
        most = MOST_PCCC_ELEMENTS.get(kind, count) if is_pccc else count
        if count <= most:
            values = self.read_elements(name, kind, count)
            return values if "count" in request else values[0]
        file, first = name.split(":")
        return [
            value
            for done in range(0, count, most)
            for value in self.read_elements(f"{file}:{int(first) + done}", kind, min(most, count - done))
        ]

    def write(self, request):
        values = request["value"] if "count" in request else [request["value"]]
        tag = self.tag(request["address"], request["type"], len(values))
        for index, value in enumerate(values):
            checked(set_value(tag, request["type"], index, value))
        checked(library.plc_tag_write(tag, self.timeout))

    def close(self, _request):
        for tag in self.tags.values():
            library.plc_tag_destroy(tag)


run_adapter(Libplctag())

from adapter import run_adapter
from cip.pycomm3_adapter import Pycomm3
from pycomm3 import SLCDriver

# One request has room for no more.
MOST_STRINGS = 2


class Slc(Pycomm3):
    driver_class = SLCDriver

    def read(self, request):
        if "count" not in request:
            return super().read(request)
        if request["type"] == "bool":
            word = super().read({"address": request["address"], "type": "int16"})
            return [bool(word >> bit & 1) for bit in range(request["count"])]
        if request["type"] != "string":
            return super().read(request)
        file, first = request["address"].split(":")
        values = []
        for done in range(0, request["count"], MOST_STRINGS):
            part = {"address": f"{file}:{int(first) + done}", "type": "string", "count": MOST_STRINGS}
            values += super().read(part)
        return values


run_adapter(Slc())

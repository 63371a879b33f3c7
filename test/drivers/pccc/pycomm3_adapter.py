from adapter import run_adapter
from cip.pycomm3_adapter import Pycomm3
from pycomm3 import SLCDriver

# One request carries up to 244 bytes.
MOST_ELEMENTS = {"int16": 100, "float32": 50, "string": 2}


class Slc(Pycomm3):
    driver_class = SLCDriver

    def read(self, request):
        if "count" not in request:
            return super().read(request)
        if request["type"] == "bool":
            word = super().read({"address": request["address"], "type": "int16"})
            return [bool(word >> bit & 1) for bit in range(request["count"])]
        file, first = request["address"].split(":")
        most, values = MOST_ELEMENTS[request["type"]], []
        for done in range(0, request["count"], most):
            count = min(most, request["count"] - done)
            values += super().read({**request, "address": f"{file}:{int(first) + done}", "count": count})
        return values


run_adapter(Slc())

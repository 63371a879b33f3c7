"""Browses a controller and uses its structures. Prints what it saw as JSON."""

import json
import sys

from pycomm3 import LogixDriver

with LogixDriver(f"127.0.0.1:{sys.argv[1]}") as plc:
    seen = {
        "product": plc.info["product_name"],
        "size": plc.connection_size,
        "tags": {
            name: [tag["data_type_name"], tag["dimensions"], tag["external_access"]]
            for name, tag in plc.tags.items()
        },
    }

    def errors(*results):
        return [result.error for result in results if result.error]

    def read(name):
        result = plc.read(name)
        return result.error or result.value

    seen["huge"] = read("adiHuge{2000}") == [100001 * (i + 1) for i in range(2000)]
    seen["list"] = [tag.value for tag in plc.read("iTest", "Missing", "sIdentity", "diTest.0")]
    seen["errors"] = errors(
        plc.write("adiHuge{2000}", list(range(2000))),
        plc.write("StepIndex.3", True),
        *plc.write(("sLastWrite", "odd"), ("adiWriteTarget[3]", 33)),
    )
    if "Motor1" in plc.tags:
        seen["motor"] = read("Motor1")
        seen["timer"], seen["control"] = read("CycleTimer"), read("QueueControl")
        seen["step"] = read("Program:MainProgram.Step")
        seen["name"], seen["time"] = plc.name, plc.get_plc_time().value["microseconds"]
        motor = {**seen["motor"], "Faulted": True, "Limits": {"Low": 1.5, "High": 2.5}, "Name": "Pump"}
        seen["errors"] += errors(
            plc.write("Motor1", motor),
            plc.write("Motor1.Running", False),
            plc.write("Flags[17]", True),
            plc.write("Program:MainProgram.Step", 9),
            plc.set_plc_time(86_400_000_000),
        )
        seen["timeSet"] = plc.get_plc_time().value["microseconds"]
    if "EStopOk" in plc.tags:
        seen["safety"] = plc.write("EStopOk", False).error
print(json.dumps(seen))

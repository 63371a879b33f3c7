"""Browses a controller and uses its structures. Prints what it saw as JSON."""

import json
import struct
import sys

from pylogix import PLC

with PLC("127.0.0.1", port=int(sys.argv[1])) as plc:
    plc.Micro800 = sys.argv[2] == "micro800"
    seen = {
        "product": plc.GetDeviceProperties().Value.ProductName,
        "tags": {tag.TagName: tag.DataType for tag in plc.GetTagList().Value},
        "huge": plc.Read("adiHuge", 2000).Value == [100001 * (i + 1) for i in range(2000)],
        "element": plc.Read("adiBig[5]").Value,
        "list": [tag.Value for tag in plc.Read(["iTest", "Missing", "sIdentity", "diTest.0"])],
    }
    writes = [
        plc.Write("adiHuge", list(range(2000))),
        plc.Write("StepIndex.3", True),
    ]
    pairs = [("sLastWrite", "odd"), ("adiWriteTarget[3]", 33)]
    if plc.Micro800:
        writes += [plc.Write(*pair) for pair in pairs]
    else:
        writes += plc.Write(pairs)
        seen["members"] = [field.TagName for field in plc.UDTByName["Motor"].Fields]
        seen["limits"] = struct.unpack("<ff", plc.Read("Motor1.Limits").Value)
        seen["step"] = plc.Read("Program:MainProgram.Step").Value
        seen["time"] = plc.GetPLCTime(raw=True).Value
        writes += [
            plc.Write("Motor1.Limits.Low", 1.5),
            plc.Write("Motor1.Faulted", True),
            plc.Write("Flags[17]", True),
            plc.Write("Program:MainProgram.Step", 9),
            plc.SetPLCTime(),
        ]
    seen["errors"] = [write.Status for write in writes if write.Status != "Success"]
print(json.dumps(seen))

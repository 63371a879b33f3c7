"""Lists a processor's files and uses each kind of write. Prints what it saw as JSON."""

import contextlib
import json
import sys

from pycomm3 import SLCDriver

# The library prints while it reads the directory.
with SLCDriver(f"127.0.0.1:{sys.argv[1]}") as plc, contextlib.redirect_stdout(sys.stderr):
    writes = plc.write(("N7:100/3", True), ("F8:100", 2.5), ("ST9:100", "even"), ("N7:200{3}", [1, 2, 3]))
    seen = {
        "type": plc.get_processor_type(),
        "files": {name: file["elements"] for name, file in plc.get_file_directory().items()},
        "values": [tag.value for tag in plc.read("T4:0.ACC", "T4:0.DN", "C5:0.ACC", "A12:0", "I:1/2")],
        "errors": [write.error for write in writes if write.error],
    }
print(json.dumps(seen))

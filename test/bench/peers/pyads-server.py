"""pyads' test server, with the memory that wireload reads. Usage: pyads-server.py PORT"""

import sys

from pyads.constants import ADST_BIGTYPE, INDEXGROUP_MEMORYBYTE
from pyads.testserver import AdsTestServer, AdvancedHandler, PLCVariable

handler = AdvancedHandler()
handler.add_variable(PLCVariable("memory", bytes(4096), ADST_BIGTYPE, "BYTES", INDEXGROUP_MEMORYBYTE, 0))
AdsTestServer(handler, "127.0.0.1", int(sys.argv[1]), logging=False).run()

import type { Device } from "../../core/simulator.ts";
import type { Wire } from "../../core/wire.ts";
import { describe } from "./describe.ts";
import { HEADER_BYTES } from "./frame.ts";
import { MODELS } from "./models.ts";
import type { FocasProgram } from "./program.ts";
import { Server } from "./server.ts";
import { FocasSession } from "./session.ts";

export function createDevice(program: FocasProgram): Device<FocasProgram> {
  const server = new Server(program);
  const wire: Wire<FocasProgram> = {
    maxFrameBytes: HEADER_BYTES + MODELS["0i"].longestBody,
    capturePort: 8193,
    open: (link) => new FocasSession(server, link),
    describe,
  };
  return {
    endpoints: [{ name: "main", transport: "tcp", port: program.settings.port, wire }],
    download(next) {
      server.program = next;
    },
  };
}

import { InputError, type Path } from "../../core/input/input-error.ts";
import type { Device, DeviceContext } from "../../core/simulator.ts";
import type { Endpoint } from "../../core/wire.ts";
import { asciiWire } from "./framing/ascii.ts";
import { mbapWire } from "./framing/mbap.ts";
import { rtuWire } from "./framing/rtu.ts";
import type { ModbusProgram } from "./program.ts";
import { Server } from "./server.ts";
import type { EndpointSettings } from "./settings.ts";

const WIRES = { mbap: mbapWire, rtu: rtuWire, ascii: asciiWire };

export function createDevice(
  program: ModbusProgram,
  context: DeviceContext,
): Device<ModbusProgram> {
  const server = new Server(program);

  function endpointOf(
    name: string,
    settings: EndpointSettings,
    path: Path,
  ): Endpoint<ModbusProgram> {
    const { transport, framing = transport === "serial" ? "rtu" : "mbap", port, serial } = settings;
    for (const key of ["tls", "serial"] as const) {
      if (settings[key] && transport !== key)
        throw new InputError(`needs transport: ${key}`, [...path, key]);
    }
    const wire = WIRES[framing](server);
    if (transport === "serial") {
      if (serial) return { name, wire, transport, serial };
      throw new InputError("needs serial: { path: ... }", [...path, "transport"]);
    }
    if (transport !== "tls") return { name, wire, transport, port };
    const files = Object.entries(settings.tls ?? {}).map(([key, file]) => [
      key,
      context.resolveFile([...path, "tls", key], file),
    ]);
    return { name, wire, transport, port, tls: Object.fromEntries(files) };
  }

  return {
    endpoints: [
      endpointOf("main", program.settings, ["device"]),
      ...Object.entries(program.settings.endpoints).map(([name, settings]) =>
        endpointOf(name, settings, ["device", "endpoints", name]),
      ),
    ],
    download(next) {
      server.program = next;
    },
    reboot() {
      for (const unit of server.program.units) unit.counters.restart(true);
    },
  };
}

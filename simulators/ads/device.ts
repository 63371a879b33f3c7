import * as z from "zod";
import { downloadArguments } from "../../core/actions.ts";
import { type Device, type DeviceContext, defineAction } from "../../core/simulator.ts";
import type { Endpoint } from "../../core/wire.ts";
import { amsTcpWire } from "./framing/ams-tcp.ts";
import { discoveryWire } from "./framing/discovery.ts";
import { Plc } from "./plc.ts";
import type { AdsProgram } from "./program.ts";
import { Router } from "./router.ts";

export function createDevice(program: AdsProgram, context: DeviceContext): Device<AdsProgram> {
  const { settings, platform } = program;
  const plc = new Plc(program, context);
  const router = new Router(settings);
  const endpoints: Endpoint<AdsProgram>[] = [
    { name: "main", transport: "tcp", port: settings.port, wire: amsTcpWire(plc, router) },
  ];
  if (settings.discoveryPort !== false) {
    const wire = discoveryWire(router, platform);
    endpoints.push({ name: "discovery", transport: "udp", port: settings.discoveryPort, wire });
  }

  return {
    endpoints,
    actions: {
      "config-mode": defineAction({
        description: "Switch TwinCAT to config mode: the PLC ports are gone until run or reboot",
        schema: z.strictObject({}),
        run() {
          plc.enterConfigMode();
          return {};
        },
      }),
      "online-change": defineAction({
        description: "Swap the tag definitions, and keep values and the handles of what stays put",
        schema: downloadArguments,
        run: ({ profile, shift }) =>
          context.download(profile, shift, (next) => plc.changeOnline(next as AdsProgram)),
      }),
    },
    download: (next) => plc.download(next),
    reboot: () => plc.restart(),
    runStateChanged: () => plc.runStateChanged(),
  };
}

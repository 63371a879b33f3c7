import { promisify } from "node:util";
import { messageOf } from "../input/input-error.ts";
import type { SerialSettings } from "../wire.ts";
import { ListenError } from "./bind.ts";
import type { Channel, Port, PortHost, Receiver } from "./channel.ts";
import { asInput } from "./shared-input.ts";

export async function openSerialPort(settings: SerialSettings, host: PortHost): Promise<Port> {
  const { SerialPort } = await import("serialport").catch(() => {
    throw new ListenError("a serial port needs an optional package; run npm install serialport");
  });
  const line = new SerialPort({ ...settings, autoOpen: false });
  await promisify(line.open.bind(line))().catch((error: unknown) => {
    throw new ListenError(`cannot open the serial port ${settings.path}: ${messageOf(error)}`);
  });

  let isDown = false;
  let receiver: Receiver | undefined;
  const channel: Channel = {
    write: (bytes, length) => line.write(Buffer.from(bytes.subarray(0, length))),
    pause: () => line.pause(),
    resume: () => line.resume(),
    // A line cannot be closed on its client: the next byte starts a new session.
    close() {
      receiver = undefined;
      line.resume();
    },
  };
  line.on("data", (chunk: Buffer) => {
    if (isDown) return;
    receiver ??= host.accept(channel, { address: settings.path, port: 0 });
    receiver.receive(asInput(chunk));
  });
  line.on("drain", () => receiver?.drained());
  line.on("error", host.report);
  line.on("close", (error?: Error) => {
    receiver?.dispose();
    if (error)
      host.report(new Error(`the serial port ${settings.path} went away: ${error.message}`));
  });
  return {
    address: { path: settings.path },
    async setListening(isListening) {
      isDown = !isListening;
    },
    close: () => new Promise((resolve) => line.close(() => resolve())),
  };
}

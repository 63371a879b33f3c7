// TCP, TLS and pipes.

import { createServer, type ListenOptions, type Socket } from "node:net";
import { listenOn } from "./bind.ts";
import type { Channel, Port, PortHost, Receiver } from "./channel.ts";
import { type DirectSocket, takeOver } from "./direct-socket.ts";
import { asInput, sharedInput } from "./shared-input.ts";

const BACKLOG = 4096;
/** How long a client gets to read what was sent before our FIN. */
const LINGER_MS = 2000;

/** Puts TLS over a socket, and calls back only if the handshake succeeds. */
export type Secure = (socket: Socket, onSecure: (secured: Socket) => void) => void;

export async function openStreamPort(
  where: { port: number } | { path: string },
  host: PortHost,
  secure?: Secure,
): Promise<Port> {
  const sockets = new Set<Socket>();
  const server = createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    track(socket);
    // A client that closed one connection to open this one is then seen in that order.
    setImmediate(() => {
      if (socket.destroyed) return;
      if (secure) secure(socket, (secured) => admit(socket, secured));
      else admit(socket);
    });
  });

  function track(socket: Socket): void {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
  }

  function admit(accepted: Socket, secured?: Socket): void {
    const address = accepted.remoteAddress?.replace(/^::ffff:/, "") ?? "pipe";
    const remote = { address, port: accepted.remotePort ?? 0 };
    const direct = secured
      ? { socket: secured.on("data", (chunk) => receiver.receive(asInput(chunk))) }
      : takeOver(accepted, () => receiver.receive(sharedInput));
    const { socket } = direct;
    track(socket);
    const channel = channelOver(direct, secured ? accepted : socket, () => receiver.drained());
    const receiver: Receiver = host.accept(channel, remote);
    const dispose = (): void => receiver.dispose();
    socket.on("end", dispose).on("error", dispose).on("close", dispose);
  }

  let options: ListenOptions = { ...where, backlog: BACKLOG };
  if ("port" in where) options.host = host.host;
  const port = await listenOn(server, options);
  if ("port" in where) options = { ...options, port };
  server.on("error", host.report);
  return {
    address: "port" in where ? { port } : where,
    async setListening(isListening) {
      if (isListening && !server.listening) await listenOn(server, options);
      if (!isListening && server.listening) server.close();
    },
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

function channelOver(
  { socket, tryWrite }: Pick<DirectSocket, "socket"> & Partial<DirectSocket>,
  transport: Socket,
  onDrained: () => void,
): Channel {
  socket.on("drain", onDrained);
  return {
    write(bytes, length) {
      const sent = tryWrite ? tryWrite(bytes, length) : 0;
      return sent === length || socket.write(Buffer.from(bytes.subarray(sent, length)));
    },
    pause: () => socket.pause(),
    resume: () => socket.resume(),
    close(how) {
      if (how === "reset" && transport.remotePort) {
        transport.resetAndDestroy();
        return;
      }
      // Unread input would turn the FIN into an RST, so reading goes on.
      socket.resume().end();
      const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
      socket.on("close", () => clearTimeout(timer));
    },
  };
}

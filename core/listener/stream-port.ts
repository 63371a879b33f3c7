// TCP, TLS and pipes.

import { createServer, type ListenOptions, type Socket } from "node:net";
import { listenOn } from "./bind.ts";
import type { Port, PortHost } from "./channel.ts";
import { SocketChannel } from "./socket-channel.ts";

const BACKLOG = 4096;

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
    track(new SocketChannel(accepted, secured, host.accept).socket);
  }

  let options: ListenOptions = { ...where, backlog: BACKLOG };
  if ("port" in where) options.host = host.host;
  const port = await listenOn(server, options);
  if ("port" in where) options = { ...options, port };
  server.on("error", (error) => server.listening && host.report(error));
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

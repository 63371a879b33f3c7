import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { once } from "node:events";
import { isIPv6 } from "node:net";
import type { Channel, Port, PortHost, Receiver } from "./channel.ts";
import { asInput } from "./shared-input.ts";

/** Past this many senders, the one heard from longest ago is forgotten. */
const MAX_SENDERS = 1024;
/** A paused sender's further datagrams are lost, as on a full device. */
const MAX_WAITING_DATAGRAMS = 16;

export async function openUdpPort(port: number, host: PortHost): Promise<Port> {
  const socket = createSocket(isIPv6(host.host) ? "udp6" : "udp4");
  const senders = new Map<string, Sender>();
  let isDown = false;
  socket.on("message", (datagram, remote) => {
    if (isDown) return;
    const key = `${remote.address} ${remote.port}`;
    const sender = senders.get(key) ?? new Sender(socket, remote, host, () => senders.delete(key));
    senders.delete(key);
    senders.set(key, sender);
    if (senders.size > MAX_SENDERS) senders.values().next().value?.forget();
    sender.take(datagram);
  });
  try {
    await once(socket.bind(port, host.host), "listening");
  } catch (error) {
    socket.close();
    throw error;
  }
  socket.on("error", host.report);
  return {
    address: { port: socket.address().port },
    async setListening(isListening) {
      isDown = !isListening;
    },
    close: () => new Promise((resolve) => socket.close(resolve)),
  };
}

/** One remote address and port, treated as a connection. */
class Sender implements Channel {
  private readonly socket: Socket;
  private readonly remote: RemoteInfo;
  private readonly receiver: Receiver;
  private readonly waiting: Buffer[] = [];
  private isPaused = false;
  readonly close: () => void;

  constructor(socket: Socket, remote: RemoteInfo, host: PortHost, onClose: () => void) {
    this.socket = socket;
    this.remote = remote;
    this.close = onClose;
    this.receiver = host.accept(this, remote);
  }

  take(datagram: Buffer): void {
    if (!this.isPaused) this.receiver.receive(asInput(datagram));
    else if (this.waiting.length < MAX_WAITING_DATAGRAMS) this.waiting.push(datagram);
  }

  forget(): void {
    this.receiver.dispose();
    this.close();
  }

  write(bytes: Buffer, length: number): boolean {
    const { address, port } = this.remote;
    // A failed send is a lost datagram, and nothing can be sent to a forged source port of 0.
    if (port) this.socket.send(Buffer.from(bytes.subarray(0, length)), port, address, () => {});
    return true;
  }

  pause(): void {
    this.isPaused = true;
  }

  resume(): void {
    this.isPaused = false;
    for (const datagram of this.waiting.splice(0)) this.take(datagram);
  }
}

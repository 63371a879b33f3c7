// Who may talk to the device: routes, the ports of local clients, and connections by host.

import type { Link } from "../../core/wire.ts";
import { parseNetId } from "./address.ts";
import type { DeviceSettings } from "./settings.ts";

const LOOPBACK_NET_ID = "127.0.0.1.1.1";
const FIRST_LOCAL_PORT = 32_800;
const LAST_PORT = 65_535;
const MAX_ROUTES = 1024;

export class Router {
  readonly settings: DeviceSettings;
  readonly netId: Buffer;
  /** The NetIds that mean this device, as numbers. */
  private readonly ownIds: readonly [number, number];
  /** Each NetId's host. */
  private readonly routes: Map<string, string>;
  private readonly localPorts = new Set<number>();
  private readonly linkOfHost = new Map<string, Link>();
  private lastLocalPort = LAST_PORT;

  constructor(settings: DeviceSettings) {
    const asNumber = (id: string): number => parseNetId(id).readUIntLE(0, 6);
    this.settings = settings;
    this.netId = parseNetId(settings.netId);
    this.ownIds = [asNumber(settings.netId), asNumber(LOOPBACK_NET_ID)];
    this.routes = new Map(settings.routes.map(({ netId, host }) => [netId, host]));
  }

  isOwn(view: DataView, at: number): boolean {
    const id = view.getUint32(at, true) + view.getUint16(at + 4, true) * 2 ** 32;
    return id === this.ownIds[0] || id === this.ownIds[1];
  }

  /** False when the table is full. */
  addRoute(netId: string, host: string): boolean {
    if (this.routes.size >= MAX_ROUTES && !this.routes.has(netId)) return false;
    this.routes.set(netId, host);
    return true;
  }

  deleteRoute(netId: string): void {
    this.routes.delete(netId);
  }

  /** Judges a remote client by its first packet. It may displace its host's older connection. */
  admit(link: Link, sourceNetId: string): boolean {
    const { address } = link.peer;
    const { requireRoute, oneConnectionPerHost } = this.settings;
    if (requireRoute && this.routes.get(sourceNetId) !== address) return false;
    if (oneConnectionPerHost) {
      this.linkOfHost.get(address)?.close();
      this.linkOfHost.set(address, link);
    }
    return true;
  }

  /** `wanted` is 0 for any port. Returns 0 if it is taken. */
  openPort(wanted: number): number {
    let port = wanted;
    // Each connection holds one at most, and there are more ports than connections.
    while (wanted === 0 && (port === 0 || this.localPorts.has(port))) {
      port = this.lastLocalPort =
        this.lastLocalPort === LAST_PORT ? FIRST_LOCAL_PORT : this.lastLocalPort + 1;
    }
    if (this.localPorts.has(port)) return 0;
    this.localPorts.add(port);
    return port;
  }

  closePort(port: number): void {
    this.localPorts.delete(port);
  }

  leave(link: Link): void {
    if (this.linkOfHost.get(link.peer.address) === link) this.linkOfHost.delete(link.peer.address);
  }
}

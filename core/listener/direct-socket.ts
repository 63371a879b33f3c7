import { Socket, type SocketConstructorOpts } from "node:net";
import { sharedInput } from "./shared-input.ts";

export interface DirectSocket {
  socket: Socket;
  /** For writes that pass the stream by; -1 on Windows, whose sockets have none. */
  descriptor: number;
}

interface WithHandle {
  _handle: { fd: number } | null;
}

/**
 * Takes an accepted, still paused socket out from under Node's streams, which cost more than a
 * whole request. Reads land in `sharedInput.bytes`, and `onRead` returns true to go on.
 *
 * Node has no public way to set `onread` on an accepted socket, so this moves its handle to a new
 * one. No other code may touch Node's internals; `test:full` runs this on Node 20, 22 and 24.
 */
export function takeOver(accepted: Socket, onRead: (length: number) => boolean): DirectSocket {
  const internals = accepted as unknown as WithHandle;
  const handle = internals._handle;
  internals._handle = null;
  accepted.destroy();
  const onread = { buffer: sharedInput.bytes, callback: onRead };
  const socket = new Socket({ handle, onread } as SocketConstructorOpts);
  return { socket, descriptor: handle?.fd ?? -1 };
}

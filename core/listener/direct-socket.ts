import { writeSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import { sharedInput } from "./shared-input.ts";

export interface DirectSocket {
  socket: Socket;
  /** Writes what the kernel takes at once, and returns how much that was. */
  tryWrite(bytes: Buffer, length: number): number;
}

interface WithHandle {
  _handle: { fd: number } | null;
}

/**
 * Takes an accepted, still paused socket out from under Node's streams, which cost more than a
 * whole request. Reads land in `sharedInput`, and writes go straight to the descriptor.
 *
 * Node has no public way to set `onread` on an accepted socket, so this moves its handle to a new
 * one. No other code may touch Node's internals; `test:full` runs this on Node 20, 22 and 24.
 */
export function takeOver(accepted: Socket, onInput: () => void): DirectSocket {
  const internals = accepted as unknown as WithHandle;
  const handle = internals._handle;
  internals._handle = null;
  accepted.destroy();
  const socket = new Socket({
    handle,
    onread: {
      buffer: sharedInput.bytes,
      callback(length: number): boolean {
        sharedInput.length = length;
        onInput();
        return true;
      },
    },
  } as SocketConstructorOpts);
  // Windows sockets have no descriptor.
  const descriptor = handle?.fd ?? -1;
  return {
    socket,
    tryWrite(bytes, length) {
      if (descriptor < 0 || !socket.writable || socket.writableLength > 0) return 0;
      try {
        return writeSync(descriptor, bytes, 0, length);
      } catch {
        // The kernel's buffer is full or the client is gone; the stream deals with both.
        return 0;
      }
    },
  };
}

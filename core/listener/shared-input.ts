import { ByteWriter } from "../bytes/writer.ts";

/** Every connection reads into this one buffer: each read is served before the next begins. */
export const sharedInput = new ByteWriter(65_536);

const borrowed = new ByteWriter(65_536);

/** For transports whose library hands over its own buffers. */
export function asInput(chunk: Buffer): ByteWriter {
  borrowed.length = 0;
  return borrowed.append(chunk);
}

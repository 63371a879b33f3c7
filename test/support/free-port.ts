import { createServer } from "node:net";
import { listenOn } from "../../core/listener/bind.ts";

/** For programs that cannot take port 0. */
export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listenOn(server, { host: "127.0.0.1", port: 0 });
  await new Promise((resolve) => server.close(resolve));
  return port;
}

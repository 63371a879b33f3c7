import { createServer } from "node:net";
import jsmodbus from "jsmodbus";

const server = createServer({ noDelay: true });
new jsmodbus.server.TCP(server, { holding: Buffer.alloc(20_000) });
server.on("connection", (socket) => socket.on("error", () => {}));
server.listen({ port: Number(process.argv[2]), host: "127.0.0.1", backlog: 4096 });

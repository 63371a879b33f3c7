import { createRequire } from "node:module";

const [library, port] = process.argv.slice(2);
const server = new (createRequire(import.meta.url)(library).S7Server)();
server.SetParam(server.LocalPort, Number(port));
server.SetParam(server.MaxClients, 1024);
// Otherwise each read is reported to JavaScript, which is no part of Snap7's own cost.
server.SetEventMask(0);
server.RegisterArea(server.srvAreaDB, 2, Buffer.alloc(1000));
if (!server.StartTo("127.0.0.1")) throw new Error(server.ErrorText(server.LastError()));
setInterval(() => {}, 60_000);

import { once } from "node:events";
import { join } from "node:path";
import { connect } from "node:tls";
import { generate } from "selfsigned";
import { expect, it } from "vitest";
import { mbap } from "../../simulators/modbus/testing/frames.ts";
import { RawClient } from "../../test/support/raw-client.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { startForTest } from "../../test/support/simulators.ts";

const READ = mbap("04 0000 0001");

const selfSigned = (value) =>
  generate([{ name: "commonName", value }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
const [server, trusted, stranger] = await Promise.all(
  ["server", "trusted", "stranger"].map(selfSigned),
);

async function startSecure(needsCertificate) {
  const folder = scratchFolder({
    "cert.pem": server.cert,
    "key.pem": server.private,
    "ca.pem": trusted.cert,
  });
  const tls = { cert: join(folder, "cert.pem"), key: join(folder, "key.pem") };
  if (needsCertificate) tls.clientCa = join(folder, "ca.pem");
  return startForTest({ extends: "modbus", device: { transport: "tls", tls } });
}

async function open({ port }, identity) {
  const socket = connect({
    host: "127.0.0.1",
    port,
    ca: server.cert,
    cert: identity?.cert,
    key: identity?.private,
  });
  const client = new RawClient(socket);
  await once(socket, "secureConnect");
  client.send(READ);
  return client;
}

it("damages and journals the plaintext, and resets the TCP connection beneath", async () => {
  const plc = await startSecure(false);
  await plc.addFault({ kind: "corrupt", xor: 1, count: 1 });
  await plc.addFault({ kind: "reset", skip: 1 });
  const client = await open(plc);
  expect(await client.receive(11)).toEqual(mbap("04 02 002b"));
  client.send(READ);
  expect(await client.ended).toBe("reset");
  expect((await plc.journal()).entries[0].request).toBe(READ.toString("hex"));
});

it("serves only clients whose certificate the given authority signed", async () => {
  const plc = await startSecure(true);
  for (const identity of [undefined, stranger]) {
    await expect(open(plc, identity).then((client) => client.receive(1))).rejects.toThrow();
  }
  expect(await (await open(plc, trusted)).receive(11)).toEqual(mbap("04 02 002a"));
  expect((await plc.journal()).entries).toHaveLength(1);
});

it("drops a client that speaks no TLS, and names a missing file", async () => {
  const client = await RawClient.open((await startSecure(false)).port);
  client.send(READ);
  await client.ended;
  const missing = { extends: "modbus", device: { transport: "tls", tls: { cert: "no-such.pem" } } };
  await expect(startForTest(missing)).rejects.toThrow(
    /cannot load the TLS certificate.*no-such\.pem/,
  );
});

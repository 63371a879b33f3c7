import { Client } from "ads-client";
import { runAdapter } from "../adapter.ts";

let client: Client;

await runAdapter({
  connect({ host, port, timeoutMs }) {
    client = new Client({
      targetAmsNetId: "127.0.0.1.1.1",
      targetAdsPort: 851,
      routerAddress: host,
      routerTcpPort: port,
      timeoutDelay: timeoutMs,
      autoReconnect: false,
      // The reply to a poll would complete a truncated frame, which no client of ADS could notice.
      connectionCheckInterval: 60_000,
    });
    return client.connect();
  },
  read: async ({ address }) => (await client.readValue(address)).value,
  write: ({ address, value }) => client.writeValue(address, value),
  subscribe: ({ address }, onValue) =>
    client.subscribeValue(address, ({ value }) => onValue(value), 10),
  close: () => client.disconnect(true),
});

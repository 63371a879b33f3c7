import NodePccc from "nodepccc";
import { type Place, runAdapter } from "../adapter.ts";

let client: NodePccc;

function itemAt({ address, type, count }: Place): string {
  if (!count) return address;
  return `${address}${type === "bool" ? "/0" : ""},${count}`;
}

/** The library takes each byte for one character. */
function shown(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(shown);
  return typeof value === "string" ? Buffer.from(value, "latin1").toString() : value;
}

await runAdapter({
  connect: ({ host, port, timeoutMs }) =>
    new Promise((resolve, reject) => {
      client = new NodePccc();
      client.globalTimeout = timeoutMs;
      client.initiateConnection({ host, port }, (error) =>
        error ? reject(error) : resolve(undefined),
      );
    }),
  read: (place) =>
    new Promise((resolve, reject) => {
      const item = itemAt(place);
      client.removeItems();
      client.addItems(item);
      client.readAllItems((isBad, values) =>
        isBad ? reject(new Error(`${values[item]}`)) : resolve(shown(values[item])),
      );
    }),
  write: (place) =>
    new Promise((resolve, reject) => {
      client.writeItems(itemAt(place), place.value, (isBad) =>
        isBad ? reject(new Error("the write failed")) : resolve(undefined),
      );
    }),
  close: () => client.dropConnection(() => {}),
});

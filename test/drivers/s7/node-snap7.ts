import { type Place, runAdapter } from "../adapter.ts";
import { loadSnap7 } from "./native.ts";
import { fromBytes, locate, sizeOf, toBytes } from "./places.ts";

const snap7 = loadSnap7();
let client = new snap7.S7Client();

/** Without a callback its calls are synchronous, and return false on failure. */
function checked<Result>(result: Result | false): Result {
  if (result === false) throw new Error(client.ErrorText(client.LastError()));
  return result;
}

function areaOf(place: Place): [area: number, db: number] {
  const { db } = locate(place);
  return [db ? client.S7AreaDB : client.S7AreaMK, db];
}

await runAdapter({
  async connect({ host, port, timeoutMs }) {
    client = new snap7.S7Client();
    client.SetParam(client.RemotePort, port);
    client.SetParam(client.RecvTimeout, timeoutMs);
    checked(client.ConnectTo(host, 0, 1));
  },
  async read(place) {
    const { byte } = locate(place);
    const bytes = client.ReadArea(...areaOf(place), byte, sizeOf(place), client.S7WLByte);
    return fromBytes(place, checked(bytes));
  },
  async write(place) {
    const { byte, bit } = locate(place);
    const bytes = toBytes(place, place.value);
    const [start, type] =
      place.type === "bool" ? [byte * 8 + bit, client.S7WLBit] : [byte, client.S7WLByte];
    checked(client.WriteArea(...areaOf(place), start, bytes.length, type, bytes));
  },
  close: () => client.Disconnect(),
});

import { createRequire } from "node:module";
import { Controller, Tag } from "st-ethernet-ip";
import { type Place, runAdapter } from "../adapter.ts";

/** The library has no option for the port. */
const config = createRequire(import.meta.url)("st-ethernet-ip/dist/config");
const TYPES = { bool: 0xc1, int32: 0xc4, float32: 0xca };
const BIT_STRING = 0xd3;

let controller: Controller;

function tagAt({ address, type, count }: Place): Tag {
  const [, program = null, name] = /^(?:Program:(\w+)\.)?(.+)$/.exec(address);
  if (type === "bool" && name.endsWith("]")) return new Tag(name, program, BIT_STRING);
  const size = type === "bool" && count ? count / 32 : count;
  return controller.newTag(name, program, false, count ? 1 : 0, size);
}

await runAdapter({
  connect({ host, port, timeoutMs }) {
    config.EIP_PORT = port;
    controller = new Controller();
    controller.on("error", () => {});
    controller.timeout_sp = timeoutMs;
    return controller.connect(host).catch(explain);
  },
  async read(place) {
    const tag = tagAt(place);
    await controller.readTag(tag).catch(explain);
    return tag.value;
  },
  async write(place) {
    const tag = tagAt(place);
    // A structure's handle is known only from a read.
    if (place.type in TYPES) tag.type = TYPES[place.type];
    else await controller.readTag(tag).catch(explain);
    tag.value = place.value;
    await controller.writeTag(tag).catch(explain);
  },
  close: () => controller.destroy(),
});

function explain(error: unknown): never {
  throw error instanceof Error ? error : new Error(JSON.stringify(error));
}

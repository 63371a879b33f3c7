// The hops from the network port to the processor.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import { InputError, quote } from "../../../core/input/input-error.ts";
import * as codes from "./codes.ts";

const LONG_LINK_FLAG = 0x10;
const IP_ADDRESS = /^\d{1,3}(\.\d{1,3}){3}$/;

/** Each hop as a port segment. */
export type Route = readonly Buffer[];

/** Ports and links in turn, as clients spell them: `1,0` or `1,2,2,10.0.0.5,1,0`. */
export function parseRoute(text: string): Route {
  const words = text.trim() === "" ? [] : text.split(",").map((word) => word.trim());
  const hops: Buffer[] = [];
  for (let index = 0; index < words.length; index += 2) {
    const [portText = "", link = ""] = words.slice(index);
    const isLong = IP_ADDRESS.test(link);
    // libplctag spells port 2 as 18 before an IP address.
    const port = /^\d+$/.test(portText) ? Number(portText) & (isLong ? ~LONG_LINK_FLAG : -1) : 0;
    if (port < 1 || port > 14 || !(isLong || (/^\d+$/.test(link) && Number(link) <= 255))) {
      throw new InputError(
        `${quote(text)} is not a path; write pairs of a port and a slot or IP address, such as 1,0`,
      );
    }
    const padded = Buffer.from(link.padEnd(link.length + (link.length & 1), "\0"));
    hops.push(
      isLong ? Buffer.of(port | LONG_LINK_FLAG, link.length, ...padded) : Buffer.of(port, +link),
    );
  }
  return hops;
}

export function isAtHop({ block, position, end }: ByteReader): boolean {
  return position < end && block.view.getUint8(position) >>> 5 === 0;
}

/** Moves `path` past its hops, which must be all of `route`. */
export function followRoute(route: Route, path: ByteReader): codes.Status {
  const { bytes } = path.block;
  for (const hop of route) {
    if (!isAtHop(path)) return codes.INVALID_SEGMENT;
    if (((bytes[path.position] as number) ^ (hop[0] as number)) & 0x0f) return codes.INVALID_PORT;
    if (path.remaining < hop.length) return codes.INVALID_LINK_ADDRESS;
    const at = path.skip(hop.length);
    for (let index = 0; index < hop.length; index++) {
      if (bytes[at + index] !== hop[index]) return codes.INVALID_LINK_ADDRESS;
    }
  }
  return isAtHop(path) ? codes.INVALID_PORT : codes.OK;
}

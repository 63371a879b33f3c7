// What a device says of itself: the Identity object, ListIdentity and ListServices.

import type { ByteWriter } from "../../../core/bytes/writer.ts";
import type { Attributes } from "./attributes.ts";
import type { Identity } from "./settings.ts";

export const IDENTITY_ATTRIBUTES = [1, 2, 3, 4, 5, 6, 7];
export const PROTOCOL_VERSION = 1;

const IDENTITY_ITEM = 0x000c;
const SERVICE_ITEM = 0x0100;
const AF_INET = 2;
const OPERATIONAL = 3;
/** CIP over TCP, and class 0 and 1 over UDP, as real modules say. */
const CAPABILITIES = 0x0120;

export function identityAttributes(identity: Identity, statusWord: number): Attributes {
  const { revision, productName } = identity;
  return {
    1: { get: (out) => out.u16le(identity.vendor) },
    2: { get: (out) => out.u16le(identity.deviceType) },
    3: { get: (out) => out.u16le(identity.productCode) },
    4: { get: (out) => out.u8(revision.major).u8(revision.minor) },
    5: { get: (out) => out.u16le(statusWord) },
    6: { get: (out) => out.u32le(identity.serial) },
    7: { get: (out) => out.u8(productName.length).append(Buffer.from(productName)) },
  };
}

export function listIdentity(
  identity: Attributes,
  { host, port }: { host: string; port: number },
  out: ByteWriter,
): void {
  const lengthAt = out.u16le(1).u16le(IDENTITY_ITEM).reserve(2);
  // The item has room for an IPv4 address only.
  const octets = /^[\d.]+$/.test(host) ? host.split(".").map(Number) : [];
  out.u16le(PROTOCOL_VERSION).u16be(AF_INET).u16be(port);
  for (let index = 0; index < 4; index++) out.u8(octets[index] ?? 0);
  out.zeros(8);
  for (const id of IDENTITY_ATTRIBUTES) identity[id]?.get(out);
  out.u8(OPERATIONAL);
  out.view.setUint16(lengthAt, out.length - lengthAt - 2, true);
}

export function listServices(out: ByteWriter): void {
  const name = Buffer.from("Communications".padEnd(16, "\0"));
  out.u16le(1).u16le(SERVICE_ITEM);
  out.u16le(4 + name.length).u16le(PROTOCOL_VERSION);
  out.u16le(CAPABILITIES).append(name);
}

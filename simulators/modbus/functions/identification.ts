// Functions 17 and 43/14.

import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import {
  ILLEGAL_DATA_ADDRESS,
  ILLEGAL_DATA_VALUE,
  ILLEGAL_FUNCTION,
  MAX_PDU_BYTES,
  OK,
  type Outcome,
} from "../codes.ts";
import type { Unit } from "../unit.ts";

export const READ_DEVICE_IDENTIFICATION = 0x0e;
const ONE_OBJECT = 4;
const OFFERS_ONE_OBJECT = 0x80;
const MORE_FOLLOWS = 0xff;
/** Function, interface, code, conformity, more, next and count. */
const HEADER_BYTES = 7;

interface IdentityObject {
  id: number;
  text: Buffer;
}

export function reportServerId(unit: Unit, pdu: ByteReader, out: ByteWriter): Outcome {
  if (pdu.remaining) return ILLEGAL_DATA_VALUE;
  const { serverId = unit.id ?? 1, identity } = unit.settings;
  const name = Buffer.from(identity?.productName ?? "simrack");
  out
    .u8(2 + name.length)
    .u8(serverId)
    .u8(unit.logic.isRunning ? 0xff : 0)
    .append(name);
  return OK;
}

export function readIdentification(unit: Unit, pdu: ByteReader, out: ByteWriter): Outcome {
  if (pdu.remaining < 1) return ILLEGAL_DATA_VALUE;
  if (pdu.u8() !== READ_DEVICE_IDENTIFICATION) return ILLEGAL_FUNCTION;
  if (pdu.remaining !== 2) return ILLEGAL_DATA_VALUE;
  const [code, firstId] = [pdu.u8(), pdu.u8()];
  if (code < 1 || code > ONE_OBJECT) return ILLEGAL_DATA_VALUE;

  const all = objectsOf(unit);
  const offered = all.filter(({ id }) =>
    code === ONE_OBJECT ? id === firstId : levelOf(id) <= code,
  );
  if (offered.length === 0) return ILLEGAL_DATA_ADDRESS;
  // An unknown object starts the stream again.
  const wanted = offered.slice(
    Math.max(
      0,
      offered.findIndex(({ id }) => id === firstId),
    ),
  );
  let room = MAX_PDU_BYTES - HEADER_BYTES;
  const next = wanted.find(({ text }) => {
    room -= 2 + text.length;
    return room < 0;
  });
  const sent = next ? wanted.slice(0, wanted.indexOf(next)) : wanted;
  const conformity = OFFERS_ONE_OBJECT | Math.max(...all.map(({ id }) => levelOf(id)));
  out.u8(READ_DEVICE_IDENTIFICATION).u8(code).u8(conformity);
  out
    .u8(next ? MORE_FOLLOWS : 0)
    .u8(next?.id ?? 0)
    .u8(sent.length);
  for (const { id, text } of sent) out.u8(id).u8(text.length).append(text);
  return OK;
}

/** 1 basic, 2 regular, 3 extended. */
function levelOf(id: number): number {
  if (id <= 2) return 1;
  return id < 0x80 ? 2 : 3;
}

function objectsOf({ settings: { identity = {} } }: Unit): IdentityObject[] {
  const { vendorName = "simrack", productCode = "simrack", revision = "1.0" } = identity;
  const { vendorUrl, productName, modelName, applicationName, extended } = identity;
  const standard = [
    vendorName,
    productCode,
    revision,
    vendorUrl,
    productName,
    modelName,
    applicationName,
  ];
  return [...standard.entries(), ...Object.entries(extended ?? {})].flatMap(([id, text]) =>
    text === undefined ? [] : [{ id: Number(id), text: Buffer.from(text) }],
  );
}

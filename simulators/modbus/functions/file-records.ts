import type { ByteReader } from "../../../core/bytes/reader.ts";
import type { ByteWriter } from "../../../core/bytes/writer.ts";
import {
  ILLEGAL_DATA_ADDRESS,
  ILLEGAL_DATA_VALUE,
  MAX_PDU_BYTES,
  OK,
  type Outcome,
} from "../codes.ts";
import type { Table } from "../table.ts";
import type { Unit } from "../unit.ts";

const REFERENCE_TYPE = 6;
/** Reference type, file, record and length. */
const GROUP_HEADER_BYTES = 7;

export interface RecordGroup {
  referenceType: number;
  file: number;
  record: number;
  length: number;
  /** Where a write's values are in the reader's block. */
  dataAt: number;
}

/** Undefined when the lengths do not add up. */
export function parseGroups(pdu: ByteReader, hasData: boolean): RecordGroup[] | undefined {
  if (pdu.remaining < 1 + GROUP_HEADER_BYTES || pdu.u8() !== pdu.remaining) return undefined;
  const groups: RecordGroup[] = [];
  while (pdu.remaining >= GROUP_HEADER_BYTES) {
    const [referenceType, file, record, length] = [pdu.u8(), pdu.u16be(), pdu.u16be(), pdu.u16be()];
    const size = hasData ? length * 2 : 0;
    if (length === 0 || size > pdu.remaining) return undefined;
    groups.push({ referenceType, file, record, length, dataAt: pdu.skip(size) });
  }
  return pdu.remaining === 0 ? groups : undefined;
}

export function readFileRecords(unit: Unit, pdu: ByteReader, out: ByteWriter): Outcome {
  const groups = parseGroups(pdu, false);
  const byteCount = groups?.reduce((sum, { length }) => sum + 2 + length * 2, 0) ?? 0;
  if (!groups || 2 + byteCount > MAX_PDU_BYTES) return ILLEGAL_DATA_VALUE;
  out.u8(byteCount);
  for (const group of groups) {
    const { record, length } = group;
    const file = fileOf(unit, group);
    if (!file?.canRead(record, length)) return ILLEGAL_DATA_ADDRESS;
    file.area.read(record * 2, length * 2, out.u8(1 + length * 2).u8(REFERENCE_TYPE));
  }
  return OK;
}

/** Writes every group or none. */
export function writeFileRecords(unit: Unit, pdu: ByteReader, out: ByteWriter): Outcome {
  out.copy(pdu.block, pdu.position, pdu.remaining);
  const groups = parseGroups(pdu, true);
  if (!groups) return ILLEGAL_DATA_VALUE;
  const isWritable = groups.every((group) =>
    fileOf(unit, group)?.canWrite(group.record, group.length),
  );
  if (!isWritable) return ILLEGAL_DATA_ADDRESS;
  for (const group of groups) {
    fileOf(unit, group)?.area.write(group.record * 2, group.length * 2, pdu.block, group.dataAt);
  }
  return OK;
}

function fileOf(unit: Unit, { referenceType, file }: RecordGroup): Table | undefined {
  return referenceType === REFERENCE_TYPE ? unit.table(file) : undefined;
}

import { InputError } from "../../core/input/input-error.ts";

export type TableName = "C" | "DI" | "HR" | "IR";

export interface Address {
  /** Absent for the first unit. */
  unit?: number;
  /** A table, or a file's number. */
  table: TableName | number;
  index: number;
  /** Within a register; 0 is the least significant. */
  bit?: number;
}

const ADDRESS =
  /^(?:(\d{1,3}):)?(?:(C|DI|HR|IR)|FR(\d{1,5}):) ?(\d{1,9}|0x[\da-f]{1,8})(?:\.(\d+))?$/i;

export const ADDRESS_FORMS =
  "C0, DI0, HR0, IR0, HR0.3 or FR1:0, counted from 0; 2:HR0 is in unit 2";

/** Undefined for text that is not an address. */
export function parseAddress(text: string): Address | undefined {
  const [, unit, table, file, index, bit] = ADDRESS.exec(text.trim()) ?? [];
  if (index === undefined) return undefined;
  const address: Address = {
    unit: unit === undefined ? undefined : Number(unit),
    table: (table?.toUpperCase() as TableName | undefined) ?? Number(file),
    index: Number(index),
    bit: bit === undefined ? undefined : Number(bit),
  };
  if (address.bit !== undefined && (holdsBits(address.table) || address.bit > 15)) {
    throw new InputError(`${text}: only a register has bits, numbered 0 to 15`);
  }
  return address;
}

export function formatAddress({ unit, table, index, bit }: Address): string {
  const name = typeof table === "number" ? `FR${table}:` : table;
  return `${unit === undefined ? "" : `${unit}:`}${name}${index}${bit === undefined ? "" : `.${bit}`}`;
}

export function holdsBits(table: Address["table"]): boolean {
  return table === "C" || table === "DI";
}

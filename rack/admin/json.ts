/** JSON in which 64-bit integers are decimal strings, and NaN and the infinities go by name. */
export function stringify(data: unknown): string {
  return JSON.stringify(data, (_key, value: unknown) =>
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))
      ? String(value)
      : value,
  );
}

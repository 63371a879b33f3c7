/** NaN if any figure is. */
export function median(figures: number[]): number {
  if (figures.some(Number.isNaN)) return Number.NaN;
  return figures.toSorted((left, right) => left - right)[figures.length >> 1];
}

/** In Markdown, as docs/performance.md has it. */
export function printTable(headings: string[], rows: string[][]): void {
  const lines = [headings, headings.map(() => "---"), ...rows].map(
    (row) => `| ${row.join(" | ")} |`,
  );
  console.log(`${lines.join("\n")}\n`);
}

export type Row = Record<string, string | number>;

const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en-US");

export function formatDuration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${rounded(milliseconds / 1000)} s`;
  if (milliseconds >= 1) return `${rounded(milliseconds)} ms`;
  return milliseconds >= 0.001 ? `${rounded(milliseconds * 1000)} µs` : `${rounded(milliseconds * 1e6)} ns`;
}

export function formatMemory(kibibytes: number): string {
  return `${Math.round(kibibytes / 1024)} MB`;
}

export function formatRatio(ratio: number): string {
  return `${rounded(ratio)}×`;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function markdownTable(rows: readonly Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => columns.map((column) => row[column]?.toLocaleString("en-US") ?? ""));
  return [columns, columns.map(() => "---"), ...cells].map((line) => `| ${line.join(" | ")} |`).join("\n");
}

/** `1 file`, `1,200 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  // `toLocaleString` would load the locale data, which takes longer than comparing two schemas.
  const digits = String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",");
  return `${digits} ${amount === 1 ? singular : plural}`;
}

/** The first few of a list that may be long. */
export function listSome(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return rest > 1 ? `${items.slice(0, most).join(", ")} and ${rest} more` : items.join(", ");
}

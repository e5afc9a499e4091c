/** `1 file`, `1,200 files`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  // `toLocaleString` would load the locale data, which takes longer than comparing two schemas.
  const digits = String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",");
  return `${digits} ${amount === 1 ? singular : plural}`;
}

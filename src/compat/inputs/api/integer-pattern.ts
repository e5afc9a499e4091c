/** A pattern for the integers from `low` to `high`, written in the usual way. Either bound may be absent. */
export function integerPattern(low: bigint | undefined, high: bigint | undefined): string {
  const negatives = naturals(high !== undefined && high < 0n ? -high : 1n, low === undefined ? undefined : -low);
  const branches = [
    ...negatives.map((digits) => `-${digits}`),
    ...naturals(low !== undefined && low > 0n ? low : 0n, high),
  ];
  return branches.length > 0 ? branches.join("|") : "[]";
}

/** One branch for each number of digits. */
function naturals(low: bigint, high: bigint | undefined): string[] {
  if (high !== undefined && high < low) return [];
  const [first, last] = [String(low), high?.toString()];
  const branches: string[] = [];
  for (let length = first.length; length <= (last ?? first).length; length++) {
    const from = length === first.length ? first : "1".padEnd(length, "0");
    branches.push(between(from, length === last?.length ? last : "9".repeat(length)));
  }
  return last === undefined ? [...branches, `[1-9]\\d{${first.length},}`] : branches;
}

/** For two numerals of one length. */
function between(from: string, to: string): string {
  if (from === to) return from;
  const [start, end, restFrom, restTo] = [Number(from[0]), Number(to[0]), from.slice(1), to.slice(1)];
  if (start === end) return start + between(restFrom, restTo);
  const [zeros, nines] = ["0".repeat(restFrom.length), "9".repeat(restFrom.length)];
  const span = (a: number, b: number): string => `[${a}-${b}]${zeros && `\\d{${zeros.length}}`}`;
  if (restFrom === zeros && restTo === nines) return span(start, end);
  const middle = end - start > 1 ? [span(start + 1, end - 1)] : [];
  return `(?:${[start + between(restFrom, nines), ...middle, end + between(zeros, restTo)].join("|")})`;
}

/** Labels come from the data, so past this many the rest are counted together, and memory stays bounded. */
const MOST_ROWS = 1000;
const LONGEST_LABEL = 200;
const OTHERS = "(others)";

/** How many records of one type and version met one fate. */
export interface TallyRow<Fate extends string> {
  type: string | undefined;
  version: string | undefined;
  fate: Fate;
  count: number;
}

export class Tally<Fate extends string> {
  readonly rows: TallyRow<Fate>[] = [];

  add(type: string | undefined, version: unknown, fate: Fate, count = 1): void {
    const label = typeof version === "string" || version === undefined ? version : describe(version);
    const row = this.rows.find((each) => each.fate === fate && each.version === label && each.type === type);
    if (row !== undefined) row.count += count;
    else if (this.rows.length >= MOST_ROWS && (type !== OTHERS || label !== undefined))
      this.add(OTHERS, undefined, fate, count);
    else if (Math.max(type?.length ?? 0, label?.length ?? 0) > LONGEST_LABEL) {
      this.add(type?.slice(0, LONGEST_LABEL), label?.slice(0, LONGEST_LABEL), fate, count);
    } else this.rows.push({ type, version: label, fate, count });
  }

  merge(rows: readonly TallyRow<Fate>[]): void {
    for (const { type, version, fate, count } of rows) this.add(type, version, fate, count);
  }

  total(...fates: Fate[]): number {
    return this.rows.reduce((sum, { fate, count }) => sum + (fates.includes(fate) ? count : 0), 0);
  }

  /** By type, then by version, with `1.9` before `1.10`. */
  sorted(): TallyRow<Fate>[] {
    const keyOf = ({ type = "", version = "", fate }: TallyRow<Fate>): string =>
      `${type}\0${version.replace(/\d+/g, (digits) => digits.padStart(16, "0"))}\0${fate}`;
    return this.rows.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }
}

function describe(version: unknown): string {
  return typeof version === "object" && version !== null ? "(not a version)" : String(version);
}

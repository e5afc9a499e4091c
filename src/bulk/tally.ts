import { detached } from "../json/excerpt.js";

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
    const [name, label] = [clipped(type), clipped(version)];
    const row = this.rows.find((each) => each.fate === fate && each.version === label && each.type === name);
    if (row !== undefined) row.count += count;
    else if (this.rows.length >= MOST_ROWS && (name !== OTHERS || label !== undefined)) {
      this.add(OTHERS, undefined, fate, count);
    } else this.rows.push({ type: name && detached(name), version: label && detached(label), fate, count });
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

function clipped(label: unknown): string | undefined {
  if (label === undefined) return undefined;
  return typeof label === "object" && label !== null ? "(not a version)" : String(label).slice(0, LONGEST_LABEL);
}

import { dirname } from "node:path";
import { append } from "../collections/groups.js";
import { remembered } from "../collections/once.js";
import type { Verdict } from "../compat/change.js";
import type { GatedComparison } from "../gate/report.js";
import { compareVersions, parseVersion } from "../runtime/version.js";

/** Which version of one type reads which. Each row is a reader, and each column a writer, oldest first. */
export interface Matrix {
  type: string;
  /** The first is the heading, and each other starts with its reader. */
  rows: string[][];
}

export const MATRIX_LEGEND =
  'Each row reads the columns that say yes. "cond." holds unless writers sent undeclared properties, "?" is ' +
  'undecided, and "-" was not compared.';

/** The worst first. */
const CELLS: Record<Verdict, string> = { breaking: "no", unknown: "?", conditional: "cond.", compatible: "yes" };

export function matricesOf(comparisons: readonly GatedComparison[]): Matrix[] {
  const types = new Map<string, { type: string; versions: Set<string>; verdicts: Map<string, Verdict[]> }>();
  for (const { versions, file, backward, forward } of comparisons) {
    if (versions === undefined) continue;
    // Two projects may each have a type of one name.
    const key = versions.type.includes("/") ? versions.type : `${dirname(file)} ${versions.type}`;
    const entry = remembered(types, key, () => ({
      type: versions.type,
      versions: new Set<string>(),
      verdicts: new Map(),
    }));
    entry.versions.add(versions.old).add(versions.new);
    const note = (cell: string, verdict: Verdict): void => append(entry.verdicts, cell, verdict);
    note(`${versions.new} ${versions.old}`, backward.verdict);
    note(`${versions.old} ${versions.new}`, forward.verdict);
  }
  return [...types.values()].map(({ type, versions, verdicts }) => {
    const names = [...versions].sort(byAge);
    const cell = (reader: string, writer: string): string => {
      const found = reader === writer ? ["compatible"] : verdicts.get(`${reader} ${writer}`);
      return Object.entries(CELLS).find(([verdict]) => found?.includes(verdict))?.[1] ?? "-";
    };
    const rows = names.map((reader) => [reader, ...names.map((writer) => cell(reader, writer))]);
    return { type, rows: [["reader / writer", ...names], ...rows] };
  });
}

/** `next` is no version, and comes last. */
function byAge(one: string, other: string): number {
  const [a, b] = [parseVersion(one), parseVersion(other)];
  return a && b ? compareVersions(a, b) : Number(!a) - Number(!b);
}

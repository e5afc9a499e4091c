import { hash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isFolder, readIfPresent, repositoryOf, writeAtomically } from "../workspace/files/disk.js";
import { orNothing } from "../workspace/files/file-error.js";
import type { Report } from "./report.js";

// `accept` is told a fingerprint and nothing else, so `check` and `diff` leave a note of what they found. The note only
// spares `accept` a search: without it nothing passes that would otherwise fail.

/** The fingerprints of a run's findings, by the root of the project whose lock file would waive them. */
export type Found = Record<string, Fingerprints>;

/** Each with whether its finding stops the gate. */
type Fingerprints = Record<string, boolean>;

type Findings = { [Key in "comparisons" | "problems"]: Readonly<Report[Key]> };

const MOST_RUNS = 20;

export function fingerprintsIn({ comparisons, problems }: Findings): Fingerprints {
  const found: Fingerprints = {};
  for (const { changes } of comparisons) {
    for (const { fingerprint, effect } of changes) found[fingerprint] ||= effect === "blocks";
  }
  for (const { fingerprint, waiver } of problems) if (fingerprint) found[fingerprint] ||= waiver === undefined;
  return found;
}

/** Replaces what the same command line found before. */
export function rememberRun(commandLine: unknown, found: Found): void {
  const key = hash("sha256", JSON.stringify([process.cwd(), commandLine]));
  const { [key]: earlier, ...others } = readRuns();
  const isEmpty = Object.values(found).every((own) => Object.keys(own).length === 0);
  if (isEmpty && earlier === undefined) return;
  const runs = [...Object.entries(others), ...(isEmpty ? [] : [[key, found]])].slice(-MOST_RUNS);
  // A read-only checkout can be gated too.
  orNothing(() => writeAtomically(notePath(), JSON.stringify(Object.fromEntries(runs)), { flush: false }));
}

export function recentRuns(): Found[] {
  return Object.values(readRuns());
}

function readRuns(): Record<string, Found> {
  try {
    return { ...JSON.parse(String(readIfPresent(notePath()) ?? "{}")) };
  } catch {
    return {};
  }
}

function notePath(): string {
  const top = repositoryOf(process.cwd());
  if (top !== undefined && isFolder(join(top, ".git"))) return join(top, ".git", "schemaferry-findings.json");
  return join(
    tmpdir(),
    `schemaferry-findings-${hash("sha256", `${process.getuid?.()} ${top ?? process.cwd()}`).slice(0, 16)}.json`,
  );
}

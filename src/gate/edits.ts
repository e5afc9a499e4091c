import { resolve } from "node:path";
import { append } from "../collections/groups.js";
import { fingerprintOf } from "../compat/fingerprint.js";
import { fieldRemoved } from "../compat/rules/fields.js";
import { fileScope } from "../workspace/lock/scope.js";
import { type JudgedPair, statusOfChanges } from "./pair.js";
import type { GatedChange, GatedComparison } from "./report.js";
import type { Waivers } from "./waivers.js";

/** A finding in one comparison. */
interface Occurrence {
  change: GatedChange;
  comparison: GatedComparison;
  judged: JudgedPair;
}

/**
 * One edit can show in both directions, and in every schema that refers to the edited file. This gives all its findings
 * one `edit`, marks the repeats, and lets one waiver cover those that stop the gate. A waiver of a single finding, which
 * was applied before, still covers that one.
 */
export function asEdits(pairs: readonly JudgedPair[], waivers: Waivers): JudgedPair[] {
  const edits = new Map<string, Occurrence[]>();
  for (const judged of pairs) {
    for (const comparison of judged.comparisons) {
      const keysByKeyword = new Map<string, string>();
      const emptied = emptiedObjects(comparison);
      for (const change of comparison.changes) {
        if (change.inheritedFrom !== undefined || !change.old || !change.new) continue;
        // Versions are held against each other one pair at a time, and a number may allow in one what another forbids.
        const { old, new: place, path } = change;
        const own = JSON.stringify([old.file, old.pointer, place.file, place.pointer, comparison.versions]);
        // One new keyword may reject what several old branches allowed.
        const keyword = JSON.stringify([place.file, place.pointer, path, change.operations]);
        const key = emptied.get(change) ?? keysByKeyword.get(keyword) ?? own;
        keysByKeyword.set(keyword, key);
        append(edits, key, { change, comparison, judged });
      }
    }
  }
  const patches = new Map([...edits.values()].flatMap((occurrences) => patchesFor(occurrences, waivers)));
  return pairs.map(({ pair, comparisons }) => {
    // A definition that uses an edited one repeats its finding, under its fingerprint.
    const originals = new Map(
      comparisons.flatMap(({ changes }) => changes.flatMap((it) => (it.inheritedFrom ? [] : [[it.fingerprint, it]]))),
    );
    const patched = (change: GatedChange): GatedChange => {
      if (change.inheritedFrom === undefined) return { ...change, ...patches.get(change) };
      const { fingerprint = change.fingerprint, waiver } =
        patches.get(originals.get(change.fingerprint) ?? change) ?? {};
      return { ...change, fingerprint, ...(waiver && change.effect === "blocks" && { effect: "waived", waiver }) };
    };
    return {
      pair,
      comparisons: comparisons.map((comparison) => {
        const changes = comparison.changes.map(patched);
        return { ...comparison, changes, status: statusOfChanges(changes) };
      }),
    };
  });
}

/** From this many on, the fields that one object loses are one edit. */
const MANY_FIELDS = 3;

/** The key of that edit, for each such field. A deprecated one has terms of its own. */
function emptiedObjects({ changes, versions }: GatedComparison): Map<GatedChange, string> {
  const objects = new Map<string, GatedChange[]>();
  for (const change of changes) {
    const { rule, direction, path, old, new: place, deprecated, inheritedFrom } = change;
    if (rule !== fieldRemoved.id || direction !== "both" || !path || deprecated || inheritedFrom) continue;
    const owner = old?.pointer.replace(/[^/]*$/, "");
    append(objects, JSON.stringify([old?.file, owner, place?.file, place?.pointer, versions]), change);
  }
  return new Map(
    [...objects].flatMap(([key, removals]) => (removals.length < MANY_FIELDS ? [] : removals.map((it) => [it, key]))),
  );
}

const isOwn = ({ change, judged }: Occurrence): boolean => change.new?.file === judged.pair.next.document.name;
const stops = ({ change }: Occurrence): boolean => change.effect === "blocks" || change.effect === "waived";
const lossOf = ({ change }: Occurrence): string => change.loss ?? change.fingerprint;

function patchesFor(occurrences: readonly Occurrence[], waivers: Waivers): [GatedChange, Partial<GatedChange>][] {
  if (occurrences.length === 1 && !occurrences.some(stops)) return [];
  // The edited file's own finding stands for the others.
  const ordered = occurrences.toSorted(
    (a, b) => Number(stops(b)) - Number(stops(a)) || Number(isOwn(b)) - Number(isOwn(a)),
  );
  const stopping = ordered.filter(stops);
  const edit = editFingerprint(stopping.length > 0 ? stopping : ordered, waivers.root);
  const waiver = stopping.some(({ change }) => change.effect === "blocks") ? waivers.take(edit) : undefined;
  const isShared = new Set(stopping.map(({ change }) => change.fingerprint)).size > 1;

  const originals = new Map<string, { comparison: GatedComparison; patch: Partial<GatedChange> }>();
  return ordered.map(({ change, comparison }) => {
    const patch: Partial<GatedChange> = occurrences.length > 1 ? { edit } : {};
    if (change.effect === "blocks") {
      Object.assign(
        patch,
        isShared && { fingerprint: edit },
        waiver && { effect: "waived", waiver, fingerprint: edit },
      );
    }
    const { rule, direction, severity, effect, loss } = change;
    const keyFor = (outcome: string): string => JSON.stringify([rule, direction, severity, outcome, loss]);
    const key = keyFor(patch.effect ?? effect);
    // What one schema's mode tolerates needs no word where it stops the gate for another, or was accepted there.
    const stopper = () => originals.get(keyFor("blocks")) ?? originals.get(keyFor("waived"));
    const original = originals.get(key) ?? (effect === "tolerated" ? stopper() : undefined);
    if (original === undefined) originals.set(key, { comparison, patch });
    else if (original.comparison !== comparison) {
      patch.inheritedFrom = original.comparison.name;
      const isFurther = comparison.file !== original.comparison.file || comparison.kind === original.comparison.kind;
      if (isFurther && original.patch.reaches?.at(-1) !== comparison.name) {
        original.patch.reaches ??= [];
        original.patch.reaches.push(comparison.name);
      }
    }
    return [change, patch];
  });
}

/** Made from the place of the edit and from all that it lost, and not from the schemas that reach it. */
function editFingerprint(occurrences: readonly Occurrence[], root: string): string {
  const first = occurrences[0] as Occurrence;
  const { old, new: place } = first.change;
  const scope = isOwn(first) ? first.judged.pair.scope : fileScope(root, resolve(place?.file ?? ""));
  const losses = [...new Set(occurrences.map(lossOf))].sort();
  return fingerprintOf("edit", scope ?? "", old?.pointer ?? "", place?.pointer ?? "", ...losses);
}

import { jsonKey } from "../../../json/equal.js";
import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { isWithin, spotAt } from "../../space/spots.js";
import { firstChange } from "../first-change.js";
import { labelOf } from "../meaning/labels.js";
import { agreement, gradesOf, isCodeFor, numberIn, type Term, termOf, textLikeness } from "../meaning/terms.js";
import { polarity, SYNONYM } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import type { Reader, Run } from "../reader.js";
import { choicesIn, isScalar, type Leaf, leavesOf } from "../trace/leaves.js";
import { pairsOf } from "../trace/survey.js";
import type { Variant } from "../trace/trace.js";
import { type Expectation, nameOf, spelt } from "./expectation.js";

/** One value of a flag or an enum, or one branch of a union, and what the result then says that it does not always. */
interface Row {
  readonly run: Run;
  readonly said: Term;
  readonly outcome: readonly Term[];
}

/** Each pair of rows is compared, so of a longer table only this many are, among those that change their spelling. */
const ROWS = 40;
/** How many times the table of one field is read, in different surroundings. */
const READINGS = 8;

/** A flag, an enum value or a branch arrives as the one that says the same, and not as another's. */
export const noCrossedTable: Expectation = function* (survey) {
  const readings = new Map<string, Set<string>>();
  for (const trace of survey.traces) {
    for (const [from, variants] of trace.variants) {
      if (!isListed(from) && !isStamp(from) && from.space.branches.length === 0) continue;
      const runs = [{ ...trace, input: from.value as JsonValue, changes: [] }, ...variants];
      const read = readings.get(from.path) ?? new Set();
      if (read.size >= READINGS || isPassedOn(survey.reader, trace, from, runs)) continue;
      const key = jsonKey(variants.map(({ input, changes }) => [input, ...changes.map(({ after }) => after ?? null)]));
      if (read.has(key)) continue;
      readings.set(from.path, read.add(key));

      const ingredients = trace.flows.flatMap((flow) => (flow.from === from ? survey.routeOf(flow).ingredients : []));
      const isBlended = ingredients.some((leaf) => leaf.path !== from.path);
      const rows = rowsOf(survey.reader, from, runs.slice(0, 8 * ROWS));
      const found = crossed(rows, isBlended) ?? (isBlended ? undefined : misgraded(rows));
      if (found === undefined) continue;
      const [{ run, said, outcome }, expected] = found;
      const deed = `turns ${describe(said)} into ${outcome[0] ? describe(outcome[0]) : "nothing"}, where ${expected}`;
      const shown = outcome.length > 0 ? outcome.map(({ leaf }) => leaf) : [{ segments: [] }];
      yield { kind: "conversion", about: [said.leaf], run, shown, deed };
    }
  }
};

const isListed = ({ space, value }: Leaf): boolean => isScalar(value) && choicesIn(space) !== undefined;

/** A time such as `deletedAt` that may be null is a flag as well. */
function isStamp(leaf: Leaf): boolean {
  const isNamedSo = /ed(?:At|_at|On|_on)$/.test(labelOf(leaf).name);
  return isNamedSo && (leaf.value === null || isScalar(leaf.value)) && leaf.space.accepts(null);
}

/** Whether every value arrives as it is, at its own place, under its own description. */
function isPassedOn({ target }: Reader, { result }: Run, from: Leaf, runs: readonly Variant[]): boolean {
  const arrives = ({ result, input, changes }: Variant) =>
    !firstChange(valueAt(result, from.segments), input) &&
    changes.every(({ segments }) => isWithin(segments, from.segments));
  return runs.every(arrives) && labelOf(spotAt(target.space, result, from.segments)).text === labelOf(from).text;
}

function rowsOf({ space, target }: Reader, from: Leaf, runs: readonly Variant[]): Row[] {
  const valuesIn = (leaves: Leaf[]) =>
    leaves.flatMap((leaf) =>
      isListed(leaf) || (isListed(from) && typeof leaf.value === "string")
        ? termOf(leaf, leaf.value as Term["value"])
        : [],
    );
  // A member that is there for some values only says its own name.
  const namesIn = (leaves: Leaf[]) =>
    leaves.flatMap((leaf): Term[] => {
      const { name } = labelOf(leaf);
      return name === "" || typeof leaf.value === "boolean" ? [] : [{ leaf, value: name, texts: [name] }];
    });
  // A branch is known by its tag, or else by its only member.
  const saidIn = ({ artifact, input }: Variant): Term[] => {
    if (isListed(from)) return isScalar(input) ? [termOf(from, input)] : [];
    if (isStamp(from))
      return [{ leaf: from, value: isScalar(input) ? input : "null", truth: input !== null, texts: [] }];
    const members = leavesOf(space, artifact).filter(
      ({ segments, value }) =>
        value !== undefined && segments.length === from.segments.length + 1 && isWithin(segments, from.segments),
    );
    const tags = members.filter((leaf) => choicesIn(leaf.space)?.length === 1);
    return tags.length > 0 ? valuesIn(tags) : namesIn(members.length === 1 ? members : []);
  };
  const changed = runs.flatMap(({ changes }) => changes.flatMap(({ segments, at }) => [segments, at]));
  const places = [...new Map(changed.map((place) => [jsonKey([...place]), place])).values()];
  const results = runs.map(({ result }) =>
    leavesOf(target.space, result).filter(
      ({ segments, value }) => value !== undefined && places.some((place) => isWithin(segments, place)),
    ),
  );
  const values = distinctive(results.map(valuesIn));
  const mayBeFlag = isListed(from) || isStamp(from);
  const byValue = values.flat().some(({ leaf }) => mayBeFlag || typeof leaf.value === "string") && !isMoved(results);
  const outcomes = byValue ? values : distinctive(results.map(namesIn));
  return distinctive(runs.map(saidIn)).flatMap(([said], index) => {
    const outcome = outcomes[index]?.filter(({ truth }) => mayBeFlag || truth === undefined) ?? [];
    return said ? { run: runs[index] as Run, said, outcome } : [];
  });
}

/** Whether the same values only stand in other places, as where a flag picks the list for its item. */
function isMoved(results: readonly Leaf[][]): boolean {
  const scalars = results.map((leaves) => leaves.map(({ value }) => value).filter(isScalar));
  const isSame = new Set(scalars.map((values) => values.map(jsonKey).sort().join())).size === 1;
  return isSame && scalars.flat().some((value) => typeof value !== "boolean");
}

/** Each list without the terms that all lists have. Of a field's name, how often it is there counts. */
function distinctive(lists: readonly Term[][]): Term[][] {
  const keyOf = ({ leaf, value }: Term) => `${leaf.path} ${value}`;
  const count = (terms: readonly Term[], key: string) => terms.filter((term) => keyOf(term) === key).length;
  return lists.map((terms) =>
    terms.filter((term) => lists.some((other) => count(other, keyOf(term)) < count(terms, keyOf(term)))),
  );
}

type Finding = [row: Row, expected: string];

/** The row that agrees better with another outcome than with its own. One synonym alone is too little to go by. */
function crossed(all: readonly Row[], isBlended: boolean): Finding | undefined {
  const isRespelt = ({ said, outcome }: Row) =>
    outcome.some(({ value }) => typeof value === "string" && textLikeness(String(said.value), value) === 1);
  const rows = all.length > ROWS ? all.filter((row) => !isRespelt(row)).slice(0, ROWS) : all;
  const terms = rows.flatMap(({ outcome }) => outcome);
  const hasCodes = rows.every(({ said }) => terms.some((term) => isCodeFor(said, term)));
  const agrees = (said: Term, term: Term): number => {
    if (said.truth === undefined && term.truth === undefined && areOpposed(said, term)) return 0;
    if (isBlended && (said.truth === undefined) !== (term.truth === undefined)) return 0;
    return agreement(said, term) || (hasCodes && isCodeFor(said, term) ? SYNONYM : 0);
  };
  const score = (said: Term, outcome: readonly Term[]): number => {
    const scores = outcome.map((term) => agrees(said, term));
    return Math.max(0, ...scores) || Math.min(0, ...scores);
  };
  const regrets = rows.map((row) => {
    const { said, outcome } = row;
    const own = score(said, outcome);
    const unused = isBlended || own > 0 ? [] : unusedBeside(row).filter((term) => agrees(said, term) >= 0.9);
    const others = [...rows.map((other) => other.outcome), ...unused.map((term) => [term])];
    const best = others.reduce((a, b) => (score(said, b) > score(said, a) ? b : a), outcome);
    return { row, best, regret: score(said, best) - own };
  });
  const plain = regrets.filter(({ regret }) => regret >= 0.7).sort((a, b) => b.regret - a.regret);
  if (plain[0] === undefined) return undefined;
  const { row, best, regret } = plain[0];
  const { said } = row;
  if (plain.every((other) => other.row.said.value === said.value)) {
    // A spelling may pass to another value, if that one fits it too or the description has changed.
    const heir = rows.find(({ outcome }) => outcome === best);
    const isSpelling = said.truth === undefined && said.texts.length < 2 && best[0]?.truth === undefined;
    const isRedefined = labelOf(said.leaf).text !== labelOf(best[0]?.leaf ?? said.leaf).text;
    if (regret <= SYNONYM || (heir && isSpelling && (isRedefined || score(heir.said, best) > 0))) return undefined;
  }
  const better = best.find((term) => agrees(said, term) > 0);
  return [row, better ? `${describe(better)} says the same` : "the names say the reverse"];
}

/** Between `risk` and `safety`, `low` rightly becomes `high`. */
function areOpposed(a: Term, b: Term): boolean {
  return polarity(labelOf(a.leaf).name, labelOf(b.leaf).name) < 0;
}

/** The other values that a row's outcome could have. A flag has a say in that only where it adds an item to a list. */
function unusedBeside({ said, outcome }: Row): Term[] {
  return outcome.flatMap(({ leaf, value }) => {
    const isOpen = said.truth === undefined || (said.truth && typeof leaf.segments.at(-1) === "number");
    const others = isOpen && value === leaf.value ? (choicesIn(leaf.space) ?? []) : [];
    return others.filter(isScalar).flatMap((other) => (typeof other === "boolean" ? [] : termOf(leaf, other)));
  });
}

/** Where both sides are graded, as from `low` to `high`, the higher value does not become the lower. */
function misgraded(all: readonly Row[]): Finding | undefined {
  const isPlain = ({ said, outcome }: Row) => outcome.length === 1 && (said.truth ?? outcome[0]?.truth) === undefined;
  const rows = all.filter(isPlain).slice(0, ROWS);
  const [old, now] = [rows.map(({ said }) => said), rows.flatMap(({ outcome }) => outcome)];
  const [isOldBare, isNowBare] = [old, now].map((terms) => gradesOf(terms).every((grade) => grade === undefined));
  if ((isOldBare && isNowBare) || areOpposed(old[0] as Term, now[0] as Term)) return undefined;
  const [before, after] = [
    isOldBare ? old.map(numberIn) : gradesOf(old),
    isNowBare ? now.map(numberIn) : gradesOf(now),
  ];
  const trendOf = ([a, b]: [number, number]) =>
    (Number(before[a]) - Number(before[b])) * (Number(after[a]) - Number(after[b]));
  const pairs = [...pairsOf([...rows.keys()])];
  const [rising, falling] = [pairs.filter((pair) => trendOf(pair) > 0), pairs.filter((pair) => trendOf(pair) < 0)];
  // Bare numbers may count up or down, but not both.
  const [[a, b] = []] = (isOldBare || isNowBare) && rising.length < falling.length ? rising : falling;
  if (a === undefined || b === undefined) return undefined;
  const other = `${describeValue(old[b]?.value)} becomes ${describeValue(now[b]?.value)}`;
  return [rows[a] as Row, `${other}, so that their order is turned round`];
}

function describe({ leaf, value }: Term): string {
  return value === labelOf(leaf).name && value !== leaf.value ? nameOf(leaf) : spelt(leaf, value);
}

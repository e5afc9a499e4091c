import { wordsOf } from "../../../compat/align/words.js";
import { jsonKey } from "../../../json/equal.js";
import { formatPointer, isAtOrBelow, type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import type { Space } from "../../space/space.js";
import { firstChange } from "../first-change.js";
import { labelOf } from "../meaning/labels.js";
import { polarity, SYNONYM } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import { choicesIn, isScalar, type Leaf, leavesOf, spotAt } from "../trace/leaves.js";
import { pairsOf, type Survey } from "../trace/survey.js";
import type { Run, Trace, Variant } from "../trace/trace.js";
import { type Expectation, nameOf, type Objection } from "./expectation.js";
import { agreement, gradesOf, isCodeFor, numberIn, type Term, termOf, textLikeness } from "./terms.js";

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
  const judged = new Set<string>();
  const readings = new Map<string, number>();
  for (const trace of survey.traces) {
    for (const [from, variants] of trace.variants) {
      const isListed = choicesIn(from.space) !== undefined && isScalar(from.value);
      if (!isListed && from.space.branches.length === 0) continue;
      if (isPassedOn(survey, trace, from, variants)) continue;
      const key = `${from.path} ${jsonKey(variants.map(({ input, changes }) => [input, ...changes.map(({ after }) => after ?? null)]))}`;
      const times = readings.get(from.path) ?? 0;
      if (times >= READINGS || judged.size === judged.add(key).size) continue;
      readings.set(from.path, times + 1);
      const isBlended = trace.flows.some(
        (flow) => flow.from === from && survey.ingredientsOf(flow).some((leaf) => leaf.path !== from.path),
      );
      const rows = withoutSharedWords(rowsOf(survey, trace, from, variants, isListed));
      const found = crossed(rows, isBlended) ?? (isBlended ? undefined : misgraded(rows));
      if (found) yield objectionTo(...found);
    }
  }
};

/** Whether every value arrives as it is, at its own place, under its own description. */
function isPassedOn({ reader }: Survey, { result }: Trace, from: Leaf, variants: readonly Variant[]): boolean {
  const arrives = (whole: JsonValue, value: unknown) => firstChange(valueAt(whole, from.segments), value) === undefined;
  if (
    !arrives(result, from.value) ||
    !variants.every(
      (each) =>
        arrives(each.result, each.input) &&
        each.changes.every(({ segments }) => from.segments.every((step, depth) => step === segments[depth])),
    )
  )
    return false;
  const to = spotAt(reader.target.space, result, from.segments);
  return labelOf(to).text === labelOf(from).text;
}

function rowsOf({ reader }: Survey, trace: Trace, from: Leaf, variants: readonly Variant[], isListed: boolean): Row[] {
  const places = [
    ...new Set(
      variants.flatMap(({ changes }) => changes.flatMap(({ segments, at }) => [segments, at].map(formatPointer))),
    ),
  ];
  const below = (space: Space, whole: JsonValue, pointers: string[]) =>
    leavesOf(space, whole).filter(
      (leaf) => leaf.value !== undefined && pointers.some((outer) => isAtOrBelow(formatPointer(leaf.segments), outer)),
    );
  const termsIn = (leaves: Leaf[]) =>
    leaves.flatMap((leaf) =>
      isScalar(leaf.value) && (choicesIn(leaf.space) || (isListed && typeof leaf.value === "string"))
        ? termOf(leaf, leaf.value)
        : [],
    );
  // A member that is there for some values only says its own name.
  const namesIn = (leaves: Leaf[]) =>
    leaves.flatMap((leaf) => {
      const { name } = labelOf(leaf);
      return name === "" || typeof leaf.value === "boolean"
        ? []
        : { leaf, value: name, truth: undefined, texts: [name] };
    });
  const runs = [{ ...trace, input: from.value as JsonValue }, ...variants].slice(0, 8 * ROWS);
  const isStamp =
    !isListed && /ed(?:At|_at|On|_on)$/.test(labelOf(from).name) && runs.some(({ input }) => input === null);
  const sources = distinctive(
    runs.map(({ artifact, input }): Term[] => {
      if (isListed) return isScalar(input) ? [termOf(from, input)] : [];
      // A time such as `deletedAt` that may be null is a flag as well.
      if (isStamp) return [{ leaf: from, value: isScalar(input) ? input : "null", truth: input !== null, texts: [] }];
      const members = below(reader.space, artifact, [formatPointer(from.segments)]).filter(
        ({ segments }) => segments.length === from.segments.length + 1,
      );
      const tags = members.filter(({ space }) => choicesIn(space)?.length === 1);
      return tags.length > 0 ? termsIn(tags) : namesIn(members.length === 1 ? members : []);
    }),
  );
  const results = runs.map(({ result }) => below(reader.target.space, result, places));
  const [values, names] = [distinctive(results.map(termsIn)), distinctive(results.map(namesIn))];
  const byValue =
    values.some((terms) => terms.some(({ leaf }) => isListed || isStamp || typeof leaf.value === "string")) &&
    !isMoved(results);
  return runs.flatMap((run, index) => {
    const [said] = sources[index] ?? [];
    const outcome = (byValue ? values[index] : names[index]) ?? [];
    return said
      ? { run, said, outcome: isListed || isStamp ? outcome : outcome.filter(({ truth }) => truth === undefined) }
      : [];
  });
}

/** Whether the same values only stand in other places, as where a flag picks the list for its item. */
function isMoved(results: readonly Leaf[][]): boolean {
  const spelt = (leaves: Leaf[]) =>
    leaves
      .flatMap(({ value }) => (isScalar(value) ? jsonKey(value) : []))
      .sort()
      .join();
  return (
    new Set(results.map(spelt)).size === 1 &&
    results.flat().some(({ value }) => isScalar(value) && typeof value !== "boolean")
  );
}

/** Each list without the terms that all lists have. Of a field's name, how often it is there counts. */
function distinctive(lists: readonly Term[][]): Term[][] {
  const keyOf = ({ leaf, value }: Term) => `${leaf.path} ${value}`;
  const count = (terms: readonly Term[], key: string) => terms.filter((term) => keyOf(term) === key).length;
  return lists.map((terms) =>
    terms.filter((term) => lists.some((other) => count(other, keyOf(term)) < count(terms, keyOf(term)))),
  );
}

/** A word that all values of one side have, as in `STATUS_OPEN` and `STATUS_PAID`, tells none from another. */
function withoutSharedWords(rows: readonly Row[]): Row[] {
  const stripper = (terms: readonly Term[]) => {
    const spellings = [...new Set(terms.map(({ texts }) => texts[0] ?? ""))].map(wordsOf);
    const shared =
      spellings.length < 2
        ? []
        : (spellings[0]?.filter((word) => spellings.every((words) => words.length > 1 && words.includes(word))) ?? []);
    const strip = (text: string) =>
      wordsOf(text)
        .filter((word) => !shared.includes(word))
        .join(" ");
    return (term: Term): Term =>
      shared.length === 0 ? term : { ...term, texts: [...term.texts.map(strip), ...term.texts] };
  };
  const [old, now] = [stripper(rows.map(({ said }) => said)), stripper(rows.flatMap(({ outcome }) => outcome))];
  return rows.map(({ run, said, outcome }) => ({ run, said: old(said), outcome: outcome.map(now) }));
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
  const regrets = rows.flatMap((row) => {
    const { said, outcome } = row;
    const own = score(said, outcome);
    const unused = isBlended || own > 0 ? [] : unusedBeside(row).filter((term) => agrees(said, term) >= 0.9);
    const others = [...rows.map((other) => other.outcome), ...unused.map((term) => [term])];
    const best = others.reduce((a, b) => (score(said, b) > score(said, a) ? b : a), outcome);
    const regret = score(said, best) - own;
    return regret >= 0.7 ? { row, best, regret } : [];
  });
  const distinct = [...new Map(regrets.map((each) => [each.row.said.value, each])).values()].sort(
    (a, b) => b.regret - a.regret,
  );
  const [worst] = distinct;
  if (worst === undefined || distinct.reduce((sum, { regret }) => sum + regret, 0) <= SYNONYM) return undefined;
  // A spelling may pass to another value, if that one fits it too or the description has changed.
  const heir =
    distinct.length === 1 && worst.row.said.truth === undefined
      ? rows.find(({ outcome }) => outcome === worst.best)
      : undefined;
  const isRedefined = labelOf(worst.row.said.leaf).text !== labelOf(worst.best[0]?.leaf ?? worst.row.said.leaf).text;
  if (
    heir &&
    worst.best[0]?.truth === undefined &&
    (isRedefined || score(heir.said, heir.outcome) > 0) &&
    worst.row.said.texts.length < 2
  )
    return undefined;
  const better = worst.best.find((term) => agrees(worst.row.said, term) > 0);
  return [worst.row, better ? `${spelt(better)} says the same` : "the names say the reverse"];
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
  const rows = all
    .filter(({ said, outcome }) => outcome.length === 1 && said.truth === undefined && outcome[0]?.truth === undefined)
    .slice(0, ROWS);
  const sides = [rows.map(({ said }) => said), rows.map(({ outcome }) => outcome[0] as Term)] as const;
  if (sides[0][0] && sides[1][0] && areOpposed(sides[0][0], sides[1][0])) return undefined;
  const graded = sides.map(gradesOf);
  const isBare = graded.map((grades) => grades.every((grade) => grade === undefined));
  if (isBare.every(Boolean)) return undefined;
  const [before = [], after = []] = graded.map((grades, side) => (isBare[side] ? sides[side]?.map(numberIn) : grades));
  const trends = [...pairsOf([...rows.keys()])].map(([a, b]) => ({
    a,
    b,
    trend:
      ((before[a] ?? Number.NaN) - (before[b] ?? Number.NaN)) * ((after[a] ?? Number.NaN) - (after[b] ?? Number.NaN)),
  }));
  const [rising, falling] = [trends.filter(({ trend }) => trend > 0), trends.filter(({ trend }) => trend < 0)];
  // Bare numbers may count up or down, but not both.
  const [odd] = isBare.includes(true) && rising.length < falling.length ? rising : falling;
  if (odd === undefined) return undefined;
  const [row, other] = [rows[odd.a], rows[odd.b]] as [Row, Row];
  return [
    row,
    `${describeValue(other.said.value)} becomes ${describeValue(other.outcome[0]?.value)}, so that their order is turned round`,
  ];
}

function spelt({ leaf, value }: Term): string {
  return value === labelOf(leaf).name && value !== leaf.value
    ? nameOf(leaf)
    : `${describeValue(value)} at ${nameOf(leaf)}`;
}

function objectionTo({ run, said, outcome }: Row, expected: string): Objection {
  const shown: (readonly Segment[])[] = outcome.map(({ leaf }) => leaf.segments);
  const deed = `turns ${spelt(said)} into ${outcome[0] ? spelt(outcome[0]) : "nothing"}, where ${expected}`;
  return { kind: "conversion", sources: [said.leaf], run, shown: shown.length > 0 ? shown : [[]], deed };
}

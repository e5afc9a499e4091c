import { append, distinct, gather } from "../../../collections/groups.js";
import { jsonKey } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import { ANY, overlap, type Path, pathOf, prefixesOf } from "../../../operations/path.js";
import { interpreter } from "../../../operations/standard-interpreter.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { Solver } from "../../../solver/solver.js";
import { longestPrefix } from "../../../view/children.js";
import { conjuncts, keyOf, target } from "../../../view/parts.js";
import { tagsOf } from "../../../view/tags.js";
import { Edits } from "../../align/untouched.js";
import { spreadOf } from "../follow.js";
import { childrenAt } from "../places.js";
import { ANYTHING, and, every, member, NOTHING, or, when } from "../preimage/logic.js";
import { Undecided } from "../preimage/workshop.js";
import { type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";
import { declaredAt, declares, optionsOf, partsAndOptions, unlessDescribed, whereDescribed } from "./described.js";

const MOST_MEETINGS = 50_000;

/** Stands for any member, in a path that shows where an object's members go. */
const MEMBER = "\0";

/**
 * An open object accepts a value under any name, where no reader looks for it. That is what a misspelt `to` gives, and
 * a rename that was forgotten: a field that is gone, beside one that is new. Neither counts as proved.
 */
export function strandsNothing(upgrade: Upgrade): Objection {
  const { step, effect, carried } = upgrade;
  for (const { origins, claim, fate, excuse } of suspicionsOf(upgrade)) {
    if (claim === ANYTHING) continue;
    const given = and(carried, ...origins.map((path) => declaredAt(step.old, path)));
    const { must } = effect.preimage(claim);
    let solution = upgrade.declaredCounterexample(given, must);
    if (solution.status !== "empty" && excuse) solution = upgrade.declaredCounterexample(given, or(must, excuse()));
    if (solution.status === "unknown") return unknown(solution.reason);
    if (solution.status === "found") return unknown(`a value ${fate}, which the new schema does not declare`);
  }
  return undefined;
}

/** That the values at some `origins` of an old document may land under an undeclared name. */
interface Suspicion {
  readonly origins: readonly Path[];
  /** The results in which they do not. */
  readonly claim: SchemaNode;
  readonly fate: string;
  /** The old documents in which they may, since no field beside them is new. */
  readonly excuse?: () => SchemaNode;
}

function* suspicionsOf(upgrade: Upgrade): Iterable<Suspicion> {
  const { step, places, effect } = upgrade;
  const back = spreadOf(interpreter.invert(upgrade.operations));
  const at = (end: Path) => ({ claim: declaredAt(step.next, end), fate: `ends up at ${formatPointer(end)}` });
  // Each name on the way to a target counts, since a move makes the objects that are missing.
  const targets = new Map<string, Path[]>();
  for (const { origins, ends } of places.filter(({ operation }) => operation.op === "move")) {
    for (const end of ends.flatMap(prefixesOf))
      for (const origin of origins) append(targets, formatPointer(end), origin);
  }
  for (const [end, origins] of targets)
    yield { origins: [...origins, ...back([pathOf(end)]), pathOf(end)], ...at(pathOf(end)) };
  for (const { path, end, old, heirs, isRepeat } of meetingsOf(upgrade)) {
    const fields = fieldsOf(applicable(heirs));
    const outgrown = unmatched(old, heirs).filter((branch) => fields.some((name) => !branch.fields.includes(name)));
    const anywhere = (name: string) => ({
      claim: whereDescribed(step.next, new Map(heirs.map((each) => [each, declaredAt(each, [name])]))),
      fate: `may stay at some use of a definition under "${name}"`,
    });
    const excuseFor = (absent: SchemaNode) => () =>
      and(
        ...branchesOf(heirs).map(({ node, fields }) =>
          or(
            effect.preimage(every(end, when(node, absent))).must,
            and(...fields.map((name) => unlessDescribed(step.old, path, declares(name), absent))),
          ),
        ),
      );
    yield* distinct(outgrown.flatMap((branch) => branch.fields)).map((name) => ({
      origins: [[...path, name], ...back([[...end, name]])],
      ...(isRepeat ? anywhere(name) : { ...at([...end, name]), excuse: excuseFor(member(name, NOTHING)) }),
    }));
  }
}

/** The subschemas and each option within them, with the fields that it is sure to declare. */
const branchesOf = (nodes: readonly SchemaNode[]) =>
  [...nodes, ...gather(applicable(nodes, partsAndOptions), optionsOf)].map((node) => ({
    node,
    fields: fieldsOf(conjuncts([node])),
  }));

/** The one subschema that they all stand for, so that the branches above it are of no account. */
function soleOf(nodes: readonly SchemaNode[]): SchemaNode | undefined {
  const [one, other] = distinct(nodes.map(target));
  return other ? undefined : one;
}

/** The old branches, less each that has a new one of its own with the same tags, requirements and at least its fields. */
function unmatched(old: readonly SchemaNode[], heirs: readonly SchemaNode[]) {
  const [one, other] = [soleOf(old), soleOf(heirs)];
  if (!one || !other) return branchesOf(old);
  const free = branchesOf([other]);
  const markOf = (node: SchemaNode) =>
    jsonKey([[...tagsOf(node)].flat(2), gather(conjuncts([node]), ({ required }) => required)]);
  return branchesOf([one]).filter(({ node, fields }) => {
    const index = free.findIndex(
      (heir) => fields.every((name) => heir.fields.includes(name)) && markOf(heir.node) === markOf(node),
    );
    if (index >= 0) free.splice(index, 1);
    return index < 0;
  });
}

const fieldsOf = (nodes: readonly SchemaNode[]): string[] => [...propertyNamesOf(nodes.filter(({ source }) => source))];

/**
 * Each old value that is edited or worked on, with the subschemas that may describe it at its `path` and at an `end`.
 * Where the same ones meet again, one repeat stands for all the other paths.
 */
function* meetingsOf({ step, operations, places }: Upgrade) {
  const [spread, edits] = [spreadOf(operations), new Edits(new Solver([step.old, step.next]))];
  const seen = new Set<string>();
  const queue = [
    { path: [] as Path, old: [step.old], named: places.flatMap(({ origins }) => origins), isBelowRepeat: false },
  ];
  for (const { path, old, named, isBelowRepeat } of queue) {
    if (queue.length > MOST_MEETINGS) throw new Undecided("the two schemas could not be compared field by field");
    const ends = spread([[...path, MEMBER]]).map((each) => each.slice(0, -1));
    const heirs = ends.map((end) => end.reduce((nodes, key) => childrenAt(applicable(nodes), key), [step.next]));
    const isAlike = (nodes: SchemaNode[]): boolean => {
      const [one, other] = [soleOf(old), soleOf(nodes)];
      return one && other ? edits.isUntouched(one, other) : nodes.length === 0;
    };
    const key = [old, ...heirs].map(keyOf).join(" ");
    if (named.length === 0 && (heirs.every(isAlike) || seen.has(`${key} again`))) continue;
    const isRepeat = named.length === 0 && (isBelowRepeat || seen.has(key));
    if (named.length === 0) seen.add(isRepeat ? `${key} again` : key);
    for (const [index, end] of ends.entries()) yield { path, end, old, heirs: heirs[index] as SchemaNode[], isRepeat };

    const [own, all] = [applicable(old), applicable([...old, ...heirs.flat()])];
    const indexes = Array.from({ length: longestPrefix(all) }, (_, index) => String(index));
    for (const key of new Set([
      ...propertyNamesOf(all),
      ...indexes,
      ...gather(named, (each) => each[path.length]),
      ANY,
    ])) {
      const [below, children] = [[...path, key], childrenAt(own, key)];
      if (children.every(({ isLeaf }) => isLeaf)) continue;
      const reaching = named.filter((each) => each.length > path.length && overlap(each, below));
      queue.push({ path: below, old: children, named: reaching, isBelowRepeat: isRepeat });
    }
  }
}

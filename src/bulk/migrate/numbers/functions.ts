import { append } from "../../../collections/groups.js";
import { oncePer } from "../../../collections/once.js";
import { formatPointer, type Segment } from "../../../json/pointer.js";
import type { Transform } from "../../../operations/kind.js";
import { refuse } from "../../../operations/refusal.js";
import type { Form } from "../../../runtime/form.js";
import { applicable, type SchemaNode } from "../../../schema/node.js";
import { INTEGER, NUMBER } from "../../../schema/types.js";
import { View } from "../../../view/view.js";
import { mapNumbers, Spelt } from "./spelt.js";

export const BEYOND_A_DOUBLE =
  "A function or a model would get this number rounded to a double. Only operations carry it as it is.";

interface Found {
  /** A `Map` would take minus zero for zero. */
  value: number | "-0";
  path: Segment[];
  spelt: Spelt | undefined;
}

/** A copy for the user's code. Throws a refusal where that would change a number. */
export function asDoubles(value: unknown): unknown {
  return mapNumbers(value, (number, path) => {
    if (!(number instanceof Spelt)) return number;
    return number.isExact ? number.double : refuse(BEYOND_A_DOUBLE, formatPointer(path));
  });
}

/** Lets a function of the user's take `Spelt` numbers. It runs once, and on the very values that were stored. */
export function keepingSpellings(transform: Transform, from?: Form, to?: Form): Transform {
  return (value) => respell(value, transform(asDoubles(value)), from?.node, to?.node);
}

const nameIn = (path: Segment[]): string => String(path.findLast((step) => typeof step === "string"));
const indicesIn = (path: Segment[]): string => path.filter((step) => typeof step === "number").join();

/** What a number's old and new place may have in common, from the most telling down. */
const LIKENESSES: ((path: Segment[]) => string)[] = [
  formatPointer,
  (path) => `${indicesIn(path)} ${nameIn(path)}`,
  nameIn,
  indicesIn,
  () => "",
];

/**
 * Gives each number of a result the spelling of the equal number in the source that it most likely is. A wrong guess
 * changes no value, and puts no fraction from a field of any numbers into a field of integers.
 */
export function respell(source: unknown, result: unknown, from?: SchemaNode, to?: SchemaNode): unknown {
  const given = numbersIn(source);
  const odd = new Set(given.filter(({ spelt }) => spelt !== undefined).map(({ value }) => value));
  if (odd.size === 0) return result;
  const taken = numbersIn(result);
  const [sources, targets] = [given, taken].map((numbers) =>
    groupBy(
      numbers.filter(({ value }) => odd.has(value)),
      ({ value }) => value,
    ),
  ) as [Map<unknown, Found[]>, Map<unknown, Found[]>];

  const isFraction = ({ spelt, path }: Found): boolean =>
    /[.e]/i.test(spelt?.spelling ?? "") && allowsFractions(from, path);
  for (const [value, takers] of targets) {
    const givers = sources.get(value) as Found[];
    const fitting = givers.some(isFraction) ? takers.filter(({ path }) => allowsFractions(to, path)) : takers;
    // A small whole number may be a new count or default. Any other equal number is a copy.
    pair(givers, fitting, typeof value === "number" && !Number.isSafeInteger(value));
  }
  let index = 0;
  return mapNumbers(result, (number) => taken[index++]?.spelt ?? number);
}

function numbersIn(value: unknown): Found[] {
  const found: Found[] = [];
  mapNumbers(value, (number, path) => {
    const spelt = number instanceof Spelt ? number : undefined;
    const double = spelt?.double ?? (number as number);
    return found.push({ value: Object.is(double, -0) ? "-0" : double, path: path.slice(), spelt });
  });
  return found;
}

function pair(givers: Found[], takers: Found[], areCopies: boolean): void {
  if (givers.length === 1 && takers.length === 1) {
    (takers[0] as Found).spelt = givers[0]?.spelt;
    return;
  }
  const [unused, open] = [new Set(givers), new Set(takers)];
  for (const likeness of LIKENESSES) {
    const sources = groupBy([...unused], ({ path }) => likeness(path));
    const targets = groupBy([...open], ({ path }) => likeness(path));
    for (const [key, group] of targets) {
      const alike = sources.get(key) ?? [];
      if (alike.length < group.length || (alike.length > group.length && !haveOneSpelling(alike))) continue;
      for (const [index, taker] of group.entries()) {
        taker.spelt = alike[index]?.spelt;
        unused.delete(alike[index] as Found);
        open.delete(taker);
      }
    }
    if (open.size === 0) return;
  }
  if (areCopies && haveOneSpelling(givers)) for (const taker of open) taker.spelt = givers[0]?.spelt;
}

function haveOneSpelling(numbers: Found[]): boolean {
  return numbers.every(({ spelt }) => spelt?.spelling === numbers[0]?.spelt?.spelling);
}

/** False where some subschema that may apply at the place takes whole numbers, and no others. */
function allowsFractions(root: SchemaNode | undefined, path: Segment[]): boolean {
  if (root === undefined) return true;
  const { nodes } = path.reduce((view, step) => widened(view.child(step)), viewOf(root));
  return !nodes.some(({ types }) => (types & NUMBER) === INTEGER);
}

/** A view with every option of its choices. */
const widened = oncePer((view: View) => view.of(applicable(view.given)));
const viewOf = oncePer((root: SchemaNode) => widened(new View([root])));

function groupBy(numbers: readonly Found[], keyOf: (found: Found) => unknown): Map<unknown, Found[]> {
  const groups = new Map<unknown, Found[]>();
  for (const found of numbers) append(groups, keyOf(found), found);
  return groups;
}

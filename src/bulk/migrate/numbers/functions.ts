import { formatPointer, type Segment } from "../../../json/pointer.js";
import type { Transform } from "../../../operations/kind.js";
import { refuse } from "../../../operations/refusal.js";
import type { Form } from "../../../runtime/form.js";
import { applicable, type SchemaNode } from "../../../schema/node.js";
import { INTEGER, NUMBER } from "../../../schema/types.js";
import { childSchemas } from "../../../view/children.js";
import { append } from "../../../view/groups.js";
import { mapNumbers, Spelt } from "./spelt.js";

export const BEYOND_A_DOUBLE =
  "A function or a model would get this number rounded to a double. Only operations carry it as it is.";

interface Found {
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
  const given = new Map<unknown, Found[]>();
  const note = (index: Map<unknown, Found[]>, number: number | Spelt, path: readonly Segment[]): Found => {
    const [double, spelt] = number instanceof Spelt ? [number.double, number] : [number, undefined];
    const found = { path: [...path], spelt };
    append(index, Object.is(double, -0) ? "-0" : double, found);
    return found;
  };
  mapNumbers(source, (number, path) => note(given, number, path));
  const taken = new Map<unknown, Found[]>();
  const inOrder: Found[] = [];
  mapNumbers(result, (number, path) => inOrder.push(note(taken, number, path)));

  for (const [value, takers] of taken) {
    const givers = given.get(value);
    if (!givers?.some(({ spelt }) => spelt !== undefined)) continue;
    const isFraction = ({ spelt, path }: Found): boolean =>
      /[.e]/i.test(spelt?.spelling ?? "") && allowsFractions(from, path);
    const fitting = givers.some(isFraction) ? takers.filter(({ path }) => allowsFractions(to, path)) : takers;
    // A small whole number may be a new count or default. Any other equal number is a copy.
    pair(givers, fitting, !Number.isSafeInteger(value));
  }
  let index = 0;
  return mapNumbers(result, (number) => inOrder[index++]?.spelt ?? number);
}

function pair(givers: Found[], takers: Found[], areCopies: boolean): void {
  const [unused, open] = [new Set(givers), new Set(takers)];
  for (const likeness of LIKENESSES) {
    const [sources, targets] = [new Map<string, Found[]>(), new Map<string, Found[]>()];
    for (const giver of unused) append(sources, likeness(giver.path), giver);
    for (const taker of open) append(targets, likeness(taker.path), taker);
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
  const nodes = path.reduce((around, step) => applicable(childSchemas(around, step)), applicable([root]));
  return !nodes.some(({ types }) => (types & NUMBER) === INTEGER);
}

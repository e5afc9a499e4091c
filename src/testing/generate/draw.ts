import { copyOf, isPlain, type JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import {
  ANY_TYPE,
  ARRAY,
  BOOLEAN,
  FRACTION,
  INTEGER,
  NO_TYPE,
  NULL,
  NUMBER,
  OBJECT,
  STRING,
} from "../../schema/types.js";
import type { Choice } from "../../view/choices.js";
import { perSpace, type Space } from "../space/space.js";
import { drawArray } from "./arrays.js";
import { graft } from "./graft.js";
import { drawNumber, isBounded } from "./numbers.js";
import { drawObject } from "./objects.js";
import { type Draw, lazily, pick } from "./random.js";
import { COUNTS, LARGEST } from "./sizes.js";
import { drawString } from "./strings.js";

/**
 * Up to this many combinations of branches, a draw decides every choice. Beyond it, it decides one and leaves
 * the rest to `graft`, so that a hundred conditionals cost a hundred questions to the solver and not 2^100.
 */
const COMBINATIONS = 64;
/** At this size, several levels into what is merely required, the solver's value ends a recursion. */
const SPENT = -4;
const SCALAR_ATTEMPTS = 6;

export const TYPES = [NULL, BOOLEAN, INTEGER, FRACTION, STRING, ARRAY, OBJECT];

/** Every value that it draws is valid: branches are decided first, then the type, and then the value is built. */
export const drawOf: (space: Space) => Draw = perSpace((space) => drawBranches(space, space.choices));

/** The valid ones of the values that `enum` or `const` lists. */
export const listedValues = perSpace((space): JsonValue[] | undefined => {
  const lists = space.nodes.filter((node) => node.values);
  const values = lists[0]?.values?.filter(isPlain);
  const isFree = (value: JsonValue) => lists.length === 1 && typeof value === "string" && acceptsAnyText(space);
  return values?.filter((value) => isFree(value) || space.accepts(value));
});

/** Whether more than the keywords that a value is built from decide if it is valid. */
function isEntangled(space: Space): boolean {
  return space.choices.length > 0 || space.nodes.some((node) => node.not ?? node.oneOf);
}

/** Whether a space accepts every string, leaving its `enum` aside. */
const acceptsAnyText = perSpace((space): boolean => {
  const [least, most] = space.range("Length");
  const isBound =
    least > 0 || most < Infinity || space.nodes.some((node) => (node.pattern ?? node.format) !== undefined);
  return (space.types & STRING) !== 0 && !isBound && !isEntangled(space);
});

function drawBranches(space: Space, choices: readonly Choice[]): Draw {
  const listed = listedValues(space);
  if (listed) return (random) => (listed.length === 0 ? undefined : copyOf(pick(random, listed)));
  if (choices.length === 0) return drawTypes(space);

  const decidesAll = choices.reduce((product, { options }) => product * options.length, 1) <= COMBINATIONS;
  const left = new Set(decidesAll ? space.choices.filter((choice) => !choices.includes(choice)) : space.choices);
  const options = (decidesAll ? choices.slice(0, 1) : choices).flatMap((choice) => choice.options);
  return drawAmong(
    options.map((option) =>
      unlessEmpty(
        () => space.and(option),
        (branch) =>
          drawBranches(
            branch,
            branch.choices.filter((choice) => !left.has(choice)),
          ),
      ),
    ),
  );
}

function drawTypes(space: Space): Draw {
  const types = TYPES.filter((type) => space.types & type);
  if (types.length === 1) return drawTyped(space);
  const meant = space.nodes.reduce((all, node) => all | typesSpokenOf(node), 0);
  return drawAmong(
    types.flatMap((type) => {
      const draw = unlessEmpty(() => space.ofType(type), drawTyped);
      // A schema with `properties` and no `type` accepts any number too, but objects are what it is about.
      const weight = meant & type ? (space.types === ANY_TYPE ? 60 : 3) : type === NULL ? 1 : 2;
      return Array.from({ length: weight }, () => draw);
    }),
  );
}

function unlessEmpty(spaceOf: () => Space, build: (space: Space) => Draw): Draw {
  return lazily(() => {
    const space = spaceOf();
    // Drawing from an empty space gives nothing, so the solver only saves time: where demands can clash.
    const demands = space.nodes.filter((node) => node.properties ?? node.required ?? node.not);
    const isEmpty = space.types === NO_TYPE || (demands.length > 1 && space.solve().status === "empty");
    return isEmpty ? () => undefined : build(space);
  });
}

function drawAmong(draws: readonly Draw[]): Draw {
  return (random, size) => {
    const first = random.nextInt(0, Math.max(0, draws.length - 1));
    for (let offset = 0; offset < draws.length; offset++) {
      const draw = draws[(first + offset) % draws.length] as Draw;
      if (offset > 0 && draw === draws[(first + offset - 1) % draws.length]) continue;
      const value = draw(random, size);
      if (value !== undefined) return value;
    }
    return undefined;
  };
}

function drawTyped(space: Space): Draw {
  const count = COUNTS.get(space.types);
  if (count && space.range(count)[0] > LARGEST[count]) return () => undefined;
  if (space.types === ARRAY) return drawNested(space, drawArray(space, drawOf));
  if (space.types === OBJECT) return drawNested(space, drawObject(space, drawOf));
  if (space.types === NULL) return drawScalar(space, () => null);
  if (space.types === BOOLEAN) return drawScalar(space, (random) => random.nextInt(0, 1) === 1);
  return drawScalar(space, space.types === STRING ? drawString(space) : drawNumber(space));
}

/** Building leaves out `not`, the other branches of a `oneOf`, and whether a bound is exclusive or exact. */
function drawScalar(space: Space, build: Draw): Draw {
  const isSure = !isEntangled(space) && !(space.types & NUMBER && isBounded(space));
  return (random, size) => {
    for (let attempt = 0; attempt < SCALAR_ATTEMPTS; attempt++) {
      const value = build(random, size);
      if (value !== undefined && (isSure || space.accepts(value))) return value;
    }
    return space.smallest;
  };
}

function drawNested(space: Space, build: Draw): Draw {
  const { universe } = space;
  const undecided = new Set(space.choices.map((choice) => choice.owner));
  const guards = space.nodes.filter(
    (node) =>
      undecided.has(node) ||
      node.not ||
      node.oneOf ||
      node.contains ||
      node.minProperties ||
      node.propertyNames ||
      node.maxProperties !== undefined ||
      node.maxItems !== undefined,
  );
  return (random, size) => {
    const value = size > SPENT ? build(random, size) : undefined;
    return value !== undefined && guards.every((guard) => universe.solver.accepts(guard, value))
      ? value
      : graft(space, value);
  };
}

function typesSpokenOf(node: SchemaNode): number {
  const { properties, patternProperties, additionalProperties, required, items, prefixItems, contains } = node;
  return (
    (properties || patternProperties || additionalProperties || required ? OBJECT : 0) |
    (items || prefixItems || contains || node.minItems ? ARRAY : 0) |
    (node.pattern || node.format || node.minLength || node.maxLength ? STRING : 0) |
    ((node.minimum ?? node.maximum ?? node.multipleOf) !== undefined ? INTEGER | FRACTION : 0)
  );
}

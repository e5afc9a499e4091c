import { gather } from "../collections/groups.js";
import { InputError } from "../json/input-error.js";
import { copyOf, isJsonObject, type JsonObject, type JsonValue, setOwn } from "../json/value.js";
import { applicable, opened, type SchemaNode } from "../schema/node.js";
import { linksOf } from "../view/parts.js";
import type { Goal } from "./claims.js";
import type { Context } from "./context.js";
import { OutOfSteps } from "./meter.js";

/** Each try tests the whole witness again, so their number is fixed. */
const TRIES = 48;
/** How far into a union to look for the branch whose examples apply. */
const BRANCHES = 200;
const LONGEST_EXAMPLE = 80;

/**
 * A private copy of a witness, in which strings, numbers and booleans give way to the schema's own `examples` and
 * `default` wherever it stays a witness. This comes after the search, whose shapes do not see annotations.
 */
export function polish(
  witness: JsonValue,
  schemas: readonly SchemaNode[],
  goal: Goal,
  { evaluator, claims }: Context,
): JsonValue {
  const holder: JsonObject = { root: copyOf(witness) };
  /** The objects and lists around the value that is being tried. */
  const around: JsonObject[] = [];
  let tries = TRIES;

  /** The schemas that describe a value: those given, and the ones they apply in place that it fits. */
  const describing = (given: readonly SchemaNode[], value: JsonValue): readonly SchemaNode[] => {
    if (given.every(({ isLeaf }) => isLeaf)) return given;
    const fits = (branch: SchemaNode, index: number): boolean =>
      index < BRANCHES && evaluator.meets(claims.of(branch), value);
    return applicable(given.map(opened), (node) =>
      gather([linksOf(node), node.anyOf?.find(fits), node.oneOf?.find(fits)], (each) => each),
    );
  };

  const visit = (parent: JsonObject, key: string, given: readonly SchemaNode[]): void => {
    const value = parent[key] as JsonValue;
    if (tries <= 0 || given.length === 0 || value === null) return;
    const nodes = describing(given, value);
    around.push(parent);
    if (Array.isArray(value)) {
      for (let index = 0; index < Math.min(value.length, TRIES); index++) {
        const items = gather(nodes, (node) => node.prefixItems?.[index] ?? node.items);
        visit(value as unknown as JsonObject, String(index), items);
      }
    } else if (isJsonObject(value)) {
      for (const name of Object.keys(value)) {
        visit(
          value,
          name,
          gather(nodes, (node) => evaluator.schemasFor(node, name)),
        );
      }
    } else {
      for (const example of gather(nodes, examplesOf)) {
        if (example === value || tries <= 0) break;
        if (typeof example !== typeof value) continue;
        tries--;
        setOwn(parent, key, example);
        evaluator.forget(around);
        if (evaluator.meetsAll(goal, holder.root as JsonValue)) break;
        setOwn(parent, key, value);
        evaluator.forget(around);
      }
    }
    around.pop();
  };

  try {
    visit(holder, "root", schemas);
    return holder.root as JsonValue;
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof InputError)) throw error;
    return copyOf(witness); // The limits of work cost it its examples, not its place as a witness.
  }
}

function examplesOf({ source }: SchemaNode): JsonValue[] {
  if (source?.examples === undefined && source?.default === undefined) return [];
  return [...(Array.isArray(source.examples) ? source.examples : []), source.default].filter((example) =>
    typeof example === "string"
      ? example.length <= LONGEST_EXAMPLE
      : typeof example === "boolean" || Number.isFinite(example),
  );
}

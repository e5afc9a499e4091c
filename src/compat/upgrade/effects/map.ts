import { append } from "../../../collections/groups.js";
import { jsonKey } from "../../../json/equal.js";
import type { JsonValue } from "../../../json/value.js";
import type { MapValues } from "../../../operations/operation.js";
import { exactly, type Preimage } from "../preimage/bounds.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { ANYTHING, among, and, not, or } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

export function map(operation: MapValues, workshop: Workshop): Effect {
  const { values } = operation;
  const unlisted = not(among(values.map(([from]) => from)));
  const preimage: Preimage = (node) => {
    if (node === ANYTHING) return exactly(node);
    const fitting = values.filter(([, to]) => workshop.accepts(node, to));
    return exactly(or(among(fitting.map(([from]) => from)), and(unlisted, node)));
  };

  const listed = new Set(values.map(([from]) => jsonKey(from)));
  const sources = new Map<string, JsonValue[]>();
  for (const [from, to] of values) {
    if (!listed.has(jsonKey(to)) && !sources.has(jsonKey(to))) append(sources, jsonKey(to), to);
    append(sources, jsonKey(to), from);
  }
  // Of the values that get one result, at most one may occur: each, or else none before it.
  const merges = [...sources.values()].flatMap((group) =>
    group
      .slice(1)
      .map((value, index) => hazard("merge", operation, not(among([value])), not(among(group.slice(0, index + 1))))),
  );
  // A listed number is a case by itself, which may be converted otherwise than the rest.
  const numbers = values.filter(([from]) => typeof from !== "object" && Number(from)).map(([from]) => among([from]));
  return effect(preimage, ...merges, ...numbers.map((number) => hazard("case", operation, not(number), number)));
}

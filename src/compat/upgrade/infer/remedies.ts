import { jsonEqual } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import { type ExactValue, isPlain, type JsonValue } from "../../../json/value.js";
import { allOperations, type Condition, type Operation } from "../../../operations/operation.js";
import { ANY } from "../../../operations/path.js";
import { propertyNamesOf } from "../../../schema/node.js";
import { ANY_TYPE, BOOLEAN, NULL, NUMBER, typeNames, typeOf } from "../../../schema/types.js";
import { childSchemas, covers, patternsOf } from "../../../view/children.js";
import { conjuncts, distinctValues, typesOf } from "../../../view/parts.js";
import { missingName } from "../misfit.js";
import { KINSHIPS, kinshipOf } from "../names.js";
import { impliedValues } from "../places.js";
import { schema } from "../preimage/logic.js";
import type { Upgrade } from "../upgrade.js";
import { conversionsOf } from "./conversions.js";
import type { Culprit } from "./culprit.js";
import { type Answer, type Question, refusing, waysOut } from "./inference.js";
import { SMALL_QUESTION } from "./planner.js";
import { kindsOf, valuesOf } from "./reading.js";

const MOST_VALUES = 12;
/** The keywords of a list or an object that a condition can repeat as they are. */
const SIZES = ["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"] as const;

const show = JSON.stringify;

/**
 * The question that a misfit raises, with paths that start at its culprit. Each refusal among its answers is as narrow as
 * can be, so as to hide no other misfit.
 */
export function remedyFor(culprit: Culprit, upgrade: Upgrade): Question {
  const { stop, beyond } = culprit;
  const name = missingName(stop);
  if (name !== undefined && name !== ANY) return forMissing(culprit, name, upgrade);
  if (beyond?.node.types === 0 && typeof beyond.segment === "string") return forForbidden(culprit, beyond.segment);
  const wasListed = culprit.former().some(({ values }) => values?.some((value) => jsonEqual(value, stop.value)));
  if (!(typesOf(stop.node) & typeOf(stop.value))) {
    return wasListed && valuesOf([stop.node]).length > 0 ? forValue(culprit, upgrade) : forType(culprit);
  }
  if (wasListed && typeof stop.value !== "object") return forValue(culprit, upgrade);
  const sizes = conjuncts([stop.node]).flatMap((part) =>
    SIZES.filter((keyword) => part[keyword] !== undefined).map((keyword) => ({ [keyword]: part[keyword] })),
  );
  return narrowed(
    culprit,
    sizes.find((size) => !upgrade.solver.accepts(schema(size), stop.value)) ?? culprit.reference,
  );
}

function narrowed(
  culprit: Culprit,
  unless: Condition,
  message = "The new version rejects some values that the old one allows.",
): Question {
  const refusal = refusing("Refuse such values", "The next version does not allow this value.", unless);
  return { kind: "narrowed", path: "", message, answers: [refusal, ...dropping(culprit)] };
}

function dropping({ isMember }: Culprit): Answer[] {
  const operation: Operation = { op: "remove", path: "", reason: "The next version has no place for such a value." };
  return isMember ? [{ label: "Drop the field, whatever it holds", outcome: "loses", operations: [operation] }] : [];
}

function forMissing(culprit: Culprit, name: string, { solver }: Upgrade): Question {
  const [path, nodes] = [formatPointer([name]), childSchemas(conjuncts([culprit.stop.node]), name)];
  const reason = "Without it, a document meant this value.";
  const answerWith = (value: JsonValue): Operation[] => [{ op: "add", path, value, reason }];
  const sample = solver.solve(nodes, [], SMALL_QUESTION);
  const candidates = distinctValues([
    ...(impliedValues(culprit.former(name), conjuncts(nodes)) as ExactValue[]).filter(isPlain),
    ...valuesOf(nodes),
    ...((kindsOf(nodes) & ~NULL) === BOOLEAN ? [false, true] : []),
    null,
    ...(sample.status === "found" ? [sample.value] : []),
  ]);
  const answers = candidates
    .filter((value) => nodes.every((node) => solver.accepts(node, value)))
    .slice(0, MOST_VALUES)
    .map((value): Answer => ({ label: `Fill in ${show(value)}`, outcome: "keeps", operations: answerWith(value) }));
  answers.push(refusing("Refuse documents that lack it", `The next version needs "${name}".`, { required: [name] }));
  const message = "The new version requires it, and old documents may lack it. What fills it?";
  return { kind: "missing", path, message, answers, answerWith };
}

function forForbidden(culprit: Culprit, name: string): Question {
  if (name !== ANY && propertyNamesOf(culprit.former()).has(name)) {
    const [path, message] = [formatPointer([name]), "The new version does not allow this field. What becomes of it?"];
    return { kind: "removed", path, message, answers: waysOut(path) };
  }
  const closed = conjuncts([culprit.stop.node]).find(
    (part) => part.additionalProperties?.types === 0 && !covers(part, name),
  );
  if (closed === undefined) return narrowed(culprit, culprit.reference);
  const names = { enum: [...(closed.properties?.keys() ?? [])] };
  const patterns = patternsOf([closed]).map((pattern) => ({ pattern }));
  const propertyNames = patterns.length > 0 ? { anyOf: [names, ...patterns] } : names;
  return narrowed(culprit, { propertyNames }, "The new version allows no property that it does not declare.");
}

function forValue(culprit: Culprit, { operations, solver }: Upgrade): Question {
  const { value, node } = culprit.stop;
  const mapped = allOperations(operations).flatMap((each) =>
    each.op === "map" ? each.values.map(([, to]) => to) : [],
  );
  const former = [...culprit.former().flatMap(({ values = [] }) => values), ...mapped];
  const wasThere = (other: JsonValue): boolean => former.some((each) => jsonEqual(each, other));
  const answerWith = (other: JsonValue): Operation[] => {
    const reason = wasThere(other) ? { reason: `${show(value)} is now part of ${show(other)}.` } : {};
    return [{ op: "map", path: "", values: [[value, other]], ...reason }];
  };
  const distance = (other: JsonValue): number => {
    const kinship = kinshipOf(String(value), String(other));
    return kinship ? KINSHIPS.indexOf(kinship) : KINSHIPS.length + Number(wasThere(other));
  };
  const answers = valuesOf([node])
    .filter((other) => solver.accepts(node, other))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_VALUES)
    .map((other): Answer => {
      const outcome = wasThere(other) ? "loses" : "keeps";
      return { label: `It becomes ${show(other)}`, outcome, operations: answerWith(other) };
    });
  answers.push(refusing("Refuse it", `The next version has no ${show(value)}.`, { not: { const: value } }));
  const message = `The new version does not allow ${show(value)}. What does it become?`;
  return { kind: "value", path: "", message, answers, answerWith };
}

function forType(culprit: Culprit): Question {
  const { node, value } = culprit.stop;
  const from = typeof value === "number" ? NUMBER : typeOf(value);
  const type = typeNames(typesOf(node));
  const needed = type.join(" or ");
  // Where the old version allows any type, the one in this witness is as good as any other.
  const isOneType = culprit.former().some(({ types }) => types !== ANY_TYPE && types & from);
  const answers = [
    ...(isOneType ? conversionsOf(from, node, culprit.isMember) : []),
    refusing("Refuse such values", `The next version needs ${needed || "no value"} here.`, type.length > 0 && { type }),
    ...dropping(culprit),
  ];
  const message = `Old documents may have a value of type ${typeNames(from)[0]} here, and the new version needs ${needed || "none"}.`;
  return { kind: "type", path: "", message, answers };
}

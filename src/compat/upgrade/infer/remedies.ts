import { jsonEqual } from "../../../json/equal.js";
import { appendPointer, formatPointer } from "../../../json/pointer.js";
import { type ExactValue, isPlain, type JsonValue } from "../../../json/value.js";
import { allOperations, type Condition, type Operation } from "../../../operations/operation.js";
import { ANY } from "../../../operations/path.js";
import { propertyNamesOf } from "../../../schema/node.js";
import { NULL, typeOf } from "../../../schema/types.js";
import { covers, patternsOf } from "../../../view/children.js";
import { conjuncts, distinctValues, typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import { missingName } from "../misfit.js";
import { KINSHIPS, kinshipOf } from "../names.js";
import { impliedValues } from "../places.js";
import { schema } from "../preimage/logic.js";
import type { Upgrade } from "../upgrade.js";
import { dropping, formerSchemas, type Remedy, refusal, show } from "./answers.js";
import type { Answer } from "./inference.js";
import { choicesIn, kindsOf, valuesOf } from "./reading.js";
import type { Site } from "./site.js";
import { forType } from "./type-remedy.js";

const MOST_VALUES = 12;
const SAMPLE_STEPS = 200_000;
/** The keywords of a list or an object that a condition can repeat as they are. */
const SIZES = ["minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"] as const;

/** The question that a misfit raises. Each refusal among its answers is as narrow as can be, so as to hide no other. */
export function remedyFor(site: Site, upgrade: Upgrade): Remedy {
  const { stop, beyond } = site;
  const name = missingName(stop);
  if (name !== undefined && name !== ANY) return forMissing(site, name, upgrade);
  if (beyond?.node.types === 0 && typeof beyond.segment === "string")
    return forForbidden(site, beyond.segment, upgrade);
  if (!(typesOf(stop.node) & typeOf(stop.value))) {
    const isListed = valuesOf([stop.node]).length > 0 && wasListed(site, upgrade);
    return isListed ? forValue(site, upgrade) : forType(site, upgrade);
  }
  if (typeof stop.value !== "object" && wasListed(site, upgrade)) return forValue(site, upgrade);
  return narrowed(site, sizeAtFault(site, upgrade) ?? site.reference);
}

function wasListed({ path, stop }: Site, upgrade: Upgrade): boolean {
  return formerSchemas(path, upgrade).some(({ values }) => values?.some((value) => jsonEqual(value, stop.value)));
}

function narrowed(
  site: Site,
  unless: Condition,
  message = "The new version rejects some values that the old one allows.",
): Remedy {
  const answers = [refusal(site, "Refuse such values", "The next version does not allow this value.", unless)];
  return { kind: "narrowed", path: formatPointer(site.path), message, answers: [...answers, ...dropping(site)] };
}

function sizeAtFault({ stop }: Site, { solver }: Upgrade): Condition | undefined {
  for (const part of conjuncts([stop.node])) {
    const keyword = SIZES.find(
      (each) => part[each] !== undefined && !solver.accepts(schema({ [each]: part[each] }), stop.value),
    );
    if (keyword) return { [keyword]: part[keyword] };
  }
  return undefined;
}

function forMissing(site: Site, name: string, upgrade: Upgrade): Remedy {
  const { solver } = upgrade;
  const nodes = new View([site.stop.node]).member(name).given;
  const reason = "Without it, a document meant this value.";
  const answerWith = (value: JsonValue): Operation[] =>
    site.lift((path) => [{ op: "add", path: appendPointer(path, name), value, reason }]);
  const implied = impliedValues(formerSchemas([...site.path, name], upgrade), conjuncts(nodes)) as ExactValue[];
  const sample = solver.solve(nodes, [], SAMPLE_STEPS);
  const listed = [...implied.filter(isPlain), ...choicesIn(nodes), ...(kindsOf(nodes) & NULL ? [null] : [])];
  const values = distinctValues([...listed, ...(sample.status === "found" ? [sample.value] : [])]).filter((value) =>
    nodes.every((node) => solver.accepts(node, value)),
  );
  const fill = (value: JsonValue): Answer => ({
    label: `Fill in ${show(value)}`,
    outcome: "keeps",
    operations: answerWith(value),
  });
  return {
    kind: "missing",
    path: formatPointer([...site.path, name]),
    message: "The new version requires it, and old documents may lack it. What fills it?",
    answers: [
      ...values.slice(0, MOST_VALUES).map(fill),
      refusal(site, "Refuse documents that lack it", `The next version needs "${name}".`, { required: [name] }),
    ],
    answerWith,
  };
}

function forForbidden(site: Site, name: string, upgrade: Upgrade): Remedy {
  if (name !== ANY && propertyNamesOf(formerSchemas(site.path, upgrade)).has(name)) {
    const reason = "The next version has no place for it.";
    const at = (op: "remove" | "refuse") => site.lift((path) => [{ op, path: appendPointer(path, name), reason }]);
    const answers: Answer[] = [
      { label: "Drop it", outcome: "loses", operations: at("remove") },
      { label: "Refuse documents that have it", outcome: "refuses", operations: at("refuse") },
    ];
    const message = "The new version does not allow this field. What becomes of it?";
    return { kind: "removed", path: formatPointer([...site.path, name]), message, answers };
  }
  const closed = conjuncts([site.stop.node]).find(
    (part) => part.additionalProperties?.types === 0 && !covers(part, name),
  );
  if (closed === undefined) return narrowed(site, site.reference);
  const names = { enum: [...(closed.properties?.keys() ?? [])] };
  const patterns = patternsOf([closed]).map((pattern) => ({ pattern }));
  const propertyNames = patterns.length > 0 ? { anyOf: [names, ...patterns] } : names;
  return narrowed(site, { propertyNames }, "The new version allows no property that it does not declare.");
}

function forValue(site: Site, upgrade: Upgrade): Remedy {
  const { value, node } = site.stop;
  const former = formerSchemas(site.path, upgrade).flatMap(({ values = [] }) => values);
  for (const each of allOperations(upgrade.operations))
    if (each.op === "map") former.push(...each.values.map(([, to]) => to));
  const wasThere = (other: JsonValue): boolean => former.some((each) => jsonEqual(each, other));
  const answerWith = (other: JsonValue): Operation[] => {
    const reason = wasThere(other) ? { reason: `${show(value)} is now part of ${show(other)}.` } : {};
    return site.lift((path) => [{ op: "map", path, values: [[value, other]], ...reason }]);
  };
  const distance = (other: JsonValue): number => {
    const kinship = kinshipOf(String(value), String(other));
    return kinship ? KINSHIPS.indexOf(kinship) : KINSHIPS.length + Number(wasThere(other));
  };
  const heirs = valuesOf([node]).filter((other) => upgrade.solver.accepts(node, other));
  const become = (other: JsonValue): Answer => ({
    label: `It becomes ${show(other)}`,
    outcome: wasThere(other) ? "loses" : "keeps",
    operations: answerWith(other),
  });
  return {
    kind: "value",
    path: formatPointer(site.path),
    message: `The new version does not allow ${show(value)}. What does it become?`,
    answers: [
      ...heirs
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, MOST_VALUES)
        .map(become),
      refusal(site, "Refuse it", `The next version has no ${show(value)}.`, { not: { const: value } }),
    ],
    answerWith,
  };
}

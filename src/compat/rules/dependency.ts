import { gather } from "../../collections/groups.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import { describeSchema, quote } from "../wording.js";
import type { KeywordCheck, Obligation } from "./obligation.js";
import { mirrored } from "./rule.js";

const card = { type: "object", properties: { card: { type: "string" }, expiry: { type: "string" } } };

export const dependencyRules = mirrored(
  {
    id: "dependency-added",
    summary: "One field's presence now asks more of the object",
    explanation:
      "Old writers may send the field without what `dependentRequired`, `dependentSchemas` or `dependencies` now ties to it.",
  },
  {
    id: "dependency-removed",
    summary: "One field's presence now asks less of the object",
    explanation: "Old readers still expect what the old schema tied to the field.",
  },
  { wide: card, narrow: { ...card, dependentRequired: { card: ["expiry"] } } },
);

export const checkDependentRequired: KeywordCheck = (reader, { parts }) =>
  gather([...(reader.dependentRequired ?? [])], ([name, needed]) =>
    needed
      .filter((other) => !parts.some((part) => part.dependentRequired?.get(name)?.includes(other)))
      .map((other) => ({
        rules: dependencyRules,
        schema: derive(reader, { dependentRequired: new Map([[name, [other]]]) }),
        field: "dependentRequired",
        member: name,
        detail: JSON.stringify([name, other]),
        sends: `send ${quote(name)} without ${quote(other)}`,
        expects: "requires the two together",
        undo: `Let ${quote(name)} stand alone`,
      })),
  );

export function newDependentSchema(name: string, consequence: SchemaNode): Obligation {
  return {
    rules: dependencyRules,
    schema: derive(consequence, { dependentSchemas: new Map([[name, consequence]]) }),
    field: "dependentSchemas",
    member: name,
    detail: `${digestOf(consequence)} ${name}`,
    extent: () => beyondDigest(consequence),
    sends: `send ${quote(name)} in any object`,
    expects: `then needs ${describeSchema(consequence)}`,
    undo: `Let ${quote(name)} stand alone`,
  };
}

import { derive, type SchemaNode } from "../../schema/node.js";
import { gather } from "../../view/groups.js";
import { count } from "../wording.js";
import type { KeywordCheck, Obligation } from "./obligation.js";
import { mirrored } from "./rule.js";

export const lengthRules = mirrored(
  {
    id: "length-narrowed",
    summary: "A string, array or object may have fewer lengths",
    explanation:
      "Old writers may send a value that is too short or too long for the new limit on characters, items or properties.",
  },
  {
    id: "length-widened",
    summary: "A string, array or object may have more lengths",
    explanation: "Old readers reject a value that is shorter or longer than the old limit.",
  },
  { wide: { type: "string" }, narrow: { type: "string", minLength: 1 } },
);

const MEASURES = [
  { min: "minLength", max: "maxLength", noun: "string", units: ["character", "characters"] },
  { min: "minItems", max: "maxItems", noun: "array", units: ["item", "items"] },
  { min: "minProperties", max: "maxProperties", noun: "object", units: ["property", "properties"] },
] as const;

type Measure = (typeof MEASURES)[number];

export const checkLength: KeywordCheck = (reader, { parts }) => {
  const obligations: Obligation[] = [];
  for (const measure of MEASURES) {
    for (const end of ["min", "max"] as const) {
      const limit = reader[measure[end]];
      if (limit === undefined) continue;
      const written = gather(parts, (part) => part[measure[end]]);
      if (written.some((own) => (end === "min" ? own >= limit : own <= limit))) continue;
      const undo = written.length > 0 ? `Keep ${measure[end]} at ${written[0]}` : `Leave out ${measure[end]}`;
      obligations.push(lengthLimit(reader, measure, end, limit, undo));
    }
  }
  return obligations;
};

/** `items: false`, which ends an array at its prefix. */
export function noFurtherItems(reader: SchemaNode): Obligation {
  const limit = reader.prefixItems?.length ?? 0;
  return { ...lengthLimit(reader, MEASURES[1], "max", limit, "Allow further items"), field: "items" };
}

function lengthLimit(
  reader: SchemaNode,
  measure: Measure,
  end: "min" | "max",
  limit: number,
  undo: string,
): Obligation {
  const { noun, units } = measure;
  const field = measure[end];
  const size = count(limit, units[0], units[1]);
  const beyond = `${noun === "string" ? "a" : "an"} ${noun} of ${end === "min" ? "fewer" : "more"} than ${size}`;
  return {
    rules: lengthRules,
    schema: derive(reader, { [field]: limit }),
    field,
    detail: `${field} ${limit}`,
    sends: `send ${end === "min" && limit === 1 ? `an empty ${noun}` : beyond}`,
    expects: `needs at ${end === "min" ? "least" : "most"} ${size}`,
    undo,
  };
}

import { derive, type SchemaNode } from "../../schema/node.js";
import { count } from "../wording.js";
import { checkWhole, type Naming, type Obligation } from "./obligation.js";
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

const MEASURES = {
  Length: ["string", "character", "characters"],
  Items: ["array", "item", "items"],
  Properties: ["object", "property", "properties"],
} as const;

type Measure = keyof typeof MEASURES;

export const LENGTH_CHECKS = (Object.keys(MEASURES) as Measure[]).flatMap((measure) =>
  (["min", "max"] as const).map((end) => {
    const field = `${end}${measure}` as const;
    return checkWhole(
      field,
      (limit, writer) =>
        limited(end, measure, limit, writer ? `Keep ${field} at ${writer[field]}` : `Leave out ${field}`),
      (own, limit) => (end === "min" ? own >= limit : own <= limit),
    );
  }),
);

/** `items: false`, which ends an array at its prefix. */
export function noFurtherItems(reader: SchemaNode): Obligation {
  const maxItems = reader.prefixItems?.length ?? 0;
  return {
    field: "items",
    schema: derive(reader, { maxItems }),
    ...limited("max", "Items", maxItems, "Allow further items"),
  };
}

function limited(end: "min" | "max", measure: Measure, limit: number, undo: string): Naming {
  const [noun, unit, units] = MEASURES[measure];
  const size = count(limit, unit, units);
  const beyond = `${noun === "string" ? "a" : "an"} ${noun} of ${end === "min" ? "fewer" : "more"} than ${size}`;
  return {
    rules: lengthRules,
    detail: `${end}${measure} ${limit}`,
    sends: `send ${end === "min" && limit === 1 ? `an empty ${noun}` : beyond}`,
    expects: `needs at ${end === "min" ? "least" : "most"} ${size}`,
    undo,
  };
}

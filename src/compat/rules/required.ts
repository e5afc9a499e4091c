import { gather } from "../../collections/groups.js";
import { derive } from "../../schema/node.js";
import { quote } from "../wording.js";
import type { KeywordCheck } from "./obligation.js";
import { mirrored } from "./rule.js";

const properties = { owner: { type: "string" } };

export const requiredRules = mirrored(
  {
    id: "required-added",
    summary: "A field is newly required",
    explanation:
      "Old writers may leave the field out. A `default` does not help, since validation fills nothing in. Keep the field optional, or supply it in the upgrader of a major version.",
  },
  {
    id: "required-removed",
    summary: "A field is no longer required",
    explanation: "New writers may leave out a field that old readers count on.",
  },
  { wide: { type: "object", properties }, narrow: { type: "object", properties, required: ["owner"] } },
);

export const checkRequired: KeywordCheck = (reader, { parts }) => {
  if (!reader.required) return [];
  const written = new Set(gather(parts, (part) => part.required));
  return reader.required.flatMap((name, index) =>
    written.has(name)
      ? []
      : {
          rules: requiredRules,
          schema: derive(reader, { required: [name] }),
          field: "required",
          member: index,
          segment: name,
          detail: "",
          sends: `leave out ${quote(name)}`,
          expects: "requires it",
          undo: `Make ${quote(name)} optional`,
        },
  );
};

import { compareDocuments } from "../../src/compat/documents.js";
import { compare } from "../../src/compat/index.js";
import { documentOf } from "../../src/schema/document.js";
import { SchemaSet } from "../../src/schema/schema-set.js";

export const string = { type: "string" };
export const integer = { type: "integer" };

export const open = (properties, required?) => ({ type: "object", properties, ...(required && { required }) });
export const closed = (properties, required?) => ({ ...open(properties, required), additionalProperties: false });
export const ref = (name) => ({ $ref: `#/$defs/${name}` });
export const tagged = (kind, properties = {}) => open({ kind: { const: kind }, ...properties }, ["kind"]);

export const side = (value, name = "file.json") => ({
  set: new SchemaSet(),
  document: documentOf(JSON.parse(JSON.stringify(value)), name),
});
export const compareFiles = (old, next, options?) => compareDocuments(side(old), side(next), options);

export const line = ({ severity, direction, rule, path }) => `${severity} ${direction} ${rule} ${path}`.trim();

/** The exact set of findings, one line each. */
export const findings = (old, next, options?) => compare(old, next, options).changes.map(line);

import { defineContract } from "../../src/index.js";

export const closed = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

export const v1 = closed({ name: { type: "string" } });
export const v2 = closed({ names: { type: "array", items: { type: "string" } } });
export const v3 = closed({ names: v2.properties.names, age: { type: ["integer", "null"] } });

export const versions = {
  "1.0.0": { schema: v1, to: "2.0.0", upgrade: ({ name }) => ({ names: [name] }) },
  "2.0.0": { schema: v2, upgrade: ({ names }) => ({ names, age: null }), downgrade: ({ names }) => ({ names }) },
  "3.0.0": { schema: v3 },
};

export const person = (settings = {}) => defineContract({ type: "person", normalized: v3, versions, ...settings });
export const artifact = (schemaVersion, payload) => ({ type: "person", schemaVersion, payload });
export const ADA = { names: ["Ada"], age: null };

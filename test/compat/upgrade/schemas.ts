export const S = { type: "string" };
export const INT = { type: "integer" };
export const list = (items, rest = {}) => ({ type: "array", items, ...rest });
export const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });

/** A name that ends in `?` is optional. */
export function open(fields) {
  const properties = Object.fromEntries(
    Object.entries(fields).map(([name, schema]) => [name.replace(/\?$/, ""), schema]),
  );
  return { type: "object", properties, required: Object.keys(fields).filter((name) => !name.endsWith("?")) };
}

export const closed = (fields) => ({ ...open(fields), additionalProperties: false });
export const move = (from, to, rest = {}) => ({ op: "move", from, to, ...rest });
export const at = (op, path, rest = {}) => ({ op, path, ...rest });
export const tree = (fields) => ({
  $ref: "#/$defs/node",
  $defs: { node: closed(fields(list({ $ref: "#/$defs/node" }))) },
});
export const tagged = (name, cases) => ({
  oneOf: Object.entries(cases).map(([tag, fields]) => closed({ [name]: { const: tag }, ...fields })),
});
export const unit = (name, schema = { type: "number" }) => ({ ...schema, "x-unit": name });

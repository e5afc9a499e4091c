export const text = { type: "string" };
export const word = { type: "string", minLength: 1 };
export const integer = { type: "integer" };
export const number = { type: "number" };
export const boolean = { type: "boolean" };

export const choice = (...values: unknown[]) => ({ enum: values });
export const list = (items: unknown, more = {}) => ({ type: "array", items, ...more });
export const map = (values: unknown) => ({ type: "object", additionalProperties: values });
export const between = (minimum: number, maximum: number) => ({ type: "integer", minimum, maximum });

/** An open object. A name that ends in `?` is optional. */
export function open(members: Record<string, unknown>) {
  const names = Object.keys(members);
  return {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name.replace(/\?$/, ""), members[name]])),
    required: names.filter((name) => !name.endsWith("?")),
  };
}

export const closed = (members: Record<string, unknown>) => ({ ...open(members), additionalProperties: false });

// Each restructuring edits an object's schema in place, and says in plain code what becomes of such an object.
import type { Random } from "../../support/random.js";

type Schema = Record<string, never>;

export interface Planted {
  /** The fields of the old object that it is about, and the names that it brings in. */
  names: string[];
  /** Changes an object in place. Absent where no operation is right, and a question is. */
  change?: (object) => void;
}

const SHORT = {
  description: "desc",
  configuration: "config",
  message: "msg",
  number: "num",
  quantity: "qty",
  parameters: "params",
  arguments: "args",
  directory: "dir",
  source: "src",
  destination: "dest",
  environment: "env",
  version: "ver",
  repository: "repo",
  reference: "ref",
  information: "info",
  application: "app",
  context: "ctx",
  command: "cmd",
  password: "pwd",
  timestamp: "ts",
  language: "lang",
  options: "opts",
  properties: "props",
  attributes: "attrs",
  address: "addr",
  package: "pkg",
  error: "err",
  index: "idx",
  value: "val",
  request: "req",
  text: "txt",
};

const words = (name: string): string[] => name.split(/[_\- ]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const STYLES = [
  (parts) => parts.join("_"),
  (parts) => parts.join("-"),
  (parts) => parts.map(capital).join(""),
  (parts) => parts[0] + parts.slice(1).map(capital).join(""),
  (parts) => parts.join("_").toUpperCase(),
];
const isObject = (value): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
const isRequired = (schema, name: string): boolean => schema.required?.includes?.(name) === true;

function take(schema, name: string): { field: Schema; wasRequired: boolean } {
  const taken = { field: schema.properties[name], wasRequired: isRequired(schema, name) };
  delete schema.properties[name];
  if (taken.wasRequired) schema.required = schema.required.filter((each) => each !== name);
  if (schema.required?.length === 0) delete schema.required;
  return taken;
}

function put(schema, name: string, { field, wasRequired }): void {
  schema.properties[name] = field;
  if (wasRequired) schema.required = [...(schema.required ?? []), name];
}

function shift(from, name: string, to, other: string): void {
  if (!Object.hasOwn(from, name)) return;
  to[other] = from[name];
  delete from[name];
}

function rename(schema, name: string, other: string): Planted | undefined {
  if (other in schema.properties) return undefined;
  put(schema, other, take(schema, name));
  return { names: [name, other], change: (object) => shift(object, name, object, other) };
}

const changing = (name: string, change: (value) => unknown): Planted => ({
  names: [name],
  change(object) {
    if (Object.hasOwn(object, name)) object[name] = change(object[name]);
  },
});

/** `before` is the same subschema in the old version, which a restructuring may annotate. */
type Restructuring = (schema, name: string, random: Random, before) => Planted | undefined;

export const RESTRUCTURINGS: Record<string, Restructuring> = {
  respelt: (schema, name, random) => rename(schema, name, random.pick(STYLES)(words(name))),
  abbreviated(schema, name) {
    const word = words(name).find((each) => Object.hasOwn(SHORT, each));
    return word && rename(schema, name, STYLES[3](words(name).map((each) => (each === word ? SHORT[word] : each))));
  },
  described: (schema, name) => (schema.properties[name].description ? rename(schema, name, "freshlyNamed") : undefined),
  nested(schema, name, random) {
    const names = [...new Set([name, ...random.some(Object.keys(schema.properties), 3)])];
    const group = {
      type: "object",
      properties: {},
      ...(schema.additionalProperties === false && { additionalProperties: false }),
    };
    for (const each of names) put(group, each, take(schema, each));
    put(schema, "plantedGroup", { field: group, wasRequired: "required" in group });
    const change = (object) => {
      const inner = {};
      for (const each of names) shift(object, each, inner, each);
      if (Object.keys(inner).length > 0) object.plantedGroup = inner;
    };
    return { names: [...names, "plantedGroup"], change };
  },
  hoisted(schema, name, random) {
    const owner = schema.properties[name];
    const isPlain = Object.keys(owner).every((key) =>
      /^(type|properties|required|additionalProperties|description|title)$/.test(key),
    );
    const inner =
      isPlain &&
      owner.type === "object" &&
      Object.keys(owner.properties ?? {}).length > 1 &&
      random.pick(Object.keys(owner.properties));
    if (!inner || inner in schema.properties) return undefined;
    const { field, wasRequired } = take(owner, inner);
    put(schema, inner, { field, wasRequired: wasRequired && isRequired(schema, name) });
    return {
      names: [name, inner],
      change: (object) => isObject(object[name]) && shift(object[name], inner, object, inner),
    };
  },
  enum(schema, name, random) {
    const field = schema.properties[name];
    if (
      !(field.enum?.length > 1) ||
      !field.enum.every((value) => typeof value === "string") ||
      field.pattern ||
      field.maxLength
    )
      return undefined;
    const style = random.pick(STYLES);
    const table = new Map(field.enum.map((value) => [value, style(words(value))]));
    if (new Set(table.values()).size < table.size || [...table].every(([from, to]) => from === to)) return undefined;
    field.enum = [...table.values()];
    if (table.has(field.default)) field.default = table.get(field.default);
    return changing(name, (value) => table.get(value));
  },
  listed(schema, name, random) {
    const field = schema.properties[name];
    if (!["string", "integer", "number", "object"].includes(field.type)) return undefined;
    schema.properties[name] = { type: "array", items: field };
    const wrapped = changing(name, (value) => [value]);
    const renamed = random.oneIn(2) && !name.endsWith("s") ? rename(schema, name, `${name}s`) : undefined;
    return { names: renamed?.names ?? [name], change: (object) => [wrapped.change(object), renamed?.change(object)] };
  },
  defaulted(schema) {
    put(schema, "plantedLevel", { field: { enum: ["low", "high"], default: "low" }, wasRequired: true });
    return { names: ["plantedLevel"], change: (object) => Object.assign(object, { plantedLevel: "low" }) };
  },
  unit(schema, name, _, before) {
    const field = schema.properties[name];
    if (![field.type].flat().includes("integer") || field.enum || "const" in field || field.maximum > 1e12)
      return undefined;
    before.properties[name]["x-unit"] = "s";
    field["x-unit"] = "ms";
    for (const keyword of ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "default"]) {
      if (typeof field[keyword] === "number") field[keyword] *= 1000;
    }
    return changing(name, (value) => (typeof value === "number" ? Number(`${BigInt(value)}000`) : value));
  },
  /** A field goes, and an unrelated one of its type comes. */
  decoy(schema, name) {
    const { type } = schema.properties[name];
    if (!["string", "integer", "boolean"].includes(type)) return undefined;
    take(schema, name);
    schema.properties.unrelatedThing = { type };
    return { names: [name, "unrelatedThing"] };
  },
};

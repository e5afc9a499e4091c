import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import { isPlainObject } from "../../json/value.js";
import { isAssertion } from "../../schema/dialects.js";
import { isModel, isTypeBox, jsonSchemaOf } from "../../schema/model.js";
import type { SchemaOptions } from "../../schema/options.js";
import { Closures, type FunctionReader } from "./closure.js";
import { behaviourOf } from "./digest.js";

/** The keyword under which an export lists what its model does besides. A change to the list is undecided. */
const KEYWORD = "x-refinements";

// biome-ignore lint/suspicious/noExplicitAny: these are the libraries' own structures, which share no type.
type Part = any;
type Hidden = readonly [kind: string, part: unknown];
type Mark = (schema: Record<string, unknown>, hidden: readonly Hidden[]) => void;

/** By vendor: options for its exporter that mark each place, or else the hidden parts of the whole model. */
const VENDORS: Readonly<
  Record<
    string,
    {
      options?(mark: Mark, closures: () => Closures): Record<string, unknown>;
      parts?(model: Part, closures: () => Closures): Hidden[];
    }
  >
> = {
  zod: {
    options: (mark, closures) => ({
      override({ zodSchema, jsonSchema }: Part) {
        const { def } = zodSchema._zod;
        mark(jsonSchema, [...hiddenInZod(def), ...hiddenDefault(def, jsonSchema, closures), ...overridden(zodSchema)]);
      },
    }),
  },
  valibot: {
    // Its wrapper keeps the schema in a variable, and has no member for it.
    parts: (model, closures) =>
      hiddenInValibot(closures().variablesOf(model["~standard"].jsonSchema.input).get("schema")),
  },
  schemaferry: {
    parts: (contract) =>
      contract.versions.flatMap(({ model, name }: Part): Hidden[] => {
        const text = JSON.stringify(withRefinements(model, name) ?? null);
        return text.includes(`"${KEYWORD}"`) ? [["model", text]] : [];
      }),
  },
  arktype: {
    parts: (model) =>
      model.internal.references.flatMap((node: Part): Hidden[] => {
        if (node.kind === "predicate") return [["refinement", node.predicate]];
        if (node.kind === "pattern") return node.flags ? [["pattern with flags", node.instance]] : [];
        if (node.kind !== "morph") return [];
        // A type in a pipe has ids of its own, and its functions are among the references too.
        const steps = node.morphs.map((step: Part) =>
          step.json ? JSON.stringify(step.json).replace(/\$ark\.[\w$]+/g, "") : step,
        );
        return [["transform", steps]];
      }),
  },
};

/**
 * The JSON Schema that stands for a value in a comparison. An export leaves out a model's refinements, transforms and
 * pattern flags, so each is listed in it by a digest.
 */
export function withRefinements(value: unknown, name: string, read?: FunctionReader): unknown {
  const plain = jsonSchemaOf(value, name) as Record<string, unknown>;
  const vendor = isModel(value) ? VENDORS[value["~standard"].vendor] : undefined;
  if (vendor === undefined && !isTypeBox(value)) return plain;
  let opened: Closures | undefined;
  const closures = (): Closures => (opened ??= new Closures(read));
  const mark: Mark = (schema, hidden) => {
    for (const [kind, part] of hidden) {
      const entry = `${kind} ${behaviourOf(part, closures())}`;
      schema[KEYWORD] = [...new Set([...((schema[KEYWORD] as string[] | undefined) ?? []), entry])];
    }
  };
  try {
    if (vendor === undefined) return markedTypeBox(value, mark);
    const { jsonSchema } = (value as StandardJSONSchemaV1)["~standard"];
    const libraryOptions = vendor.options?.(mark, closures);
    const marked = libraryOptions && jsonSchema.input({ target: "draft-2020-12", libraryOptions });
    const schema = { $schema: plain.$schema, ...(marked ?? plain) };
    const parts = vendor.parts?.(value, closures) ?? [];
    const defaults = parts.length > 0 ? defaultsIn(schema, "") : [];
    mark(
      schema,
      parts.map(([kind, part]) => [kind, [part, ...defaults]]),
    );
    return schema;
  } finally {
    opened?.close();
  }
}

/** The defaults in an export, each with its place. They shape what a refinement or a transform receives. */
function defaultsIn(part: unknown, path: string): string[] {
  if (typeof part !== "object" || part === null) return [];
  return Object.entries(part).flatMap(([key, member]) =>
    key === "default" ? `${path} ${JSON.stringify(member)}` : defaultsIn(member, `${path}/${key}`),
  );
}

/** The same for the models among the resources. */
export function withRefinedResources<Options extends SchemaOptions>(options: Options): Options {
  const { resources } = options;
  if (resources === undefined) return options;
  const entries = resources instanceof Map ? [...resources] : Object.entries(resources);
  return { ...options, resources: new Map(entries.map(([uri, value]) => [uri, withRefinements(value, uri)])) };
}

/** A copy without TypeBox's own keys. A codec is left out, since TypeBox validates before it decodes. */
function markedTypeBox(part: Part, mark: Mark): unknown {
  if (Array.isArray(part)) return part.map((item) => markedTypeBox(item, mark));
  if (!isPlainObject(part) || isModel(part)) return part;
  const members = Object.entries(part).filter(([key]) => key !== "~refine");
  const copy = Object.fromEntries(members.map(([key, member]) => [key, markedTypeBox(member, mark)]));
  for (const { check } of (part["~refine"] ?? []) as Part[]) mark(copy, [["refinement", check]]);
  return copy;
}

/** The checks that Zod's export states in full. */
const EXPORTED_CHECK =
  /^(?:less_than|greater_than|multiple_of|number_format|m(?:in|ax)_length|length_equals|describe|meta)$/;

/** What a pattern reads differently without its `u` flag. */
const READS_CODE_POINTS = /\\[pPuDWS]|\[\^|(?<!\\)\.|[^\0-\uffff]/u;

function hiddenInZod(definition: Part): Hidden[] {
  const hidden: Hidden[] = [];
  if (definition.coerce) hidden.push(["coercion", definition.type]);
  if (definition.type === "catch") hidden.push(["fallback", definition.catchValue]);
  if (definition.type === "pipe") {
    // The export shows the first schema of a pipe, or the second where the first is a transform.
    const unseen = definition.in._zod.def.type === "transform" ? definition.in : definition.out;
    hidden.push(["transform", [unseen, definition.transform, ...shapingOf(definition.in._zod.def)]]);
  }
  const checks: Part[] = [definition, ...(definition.checks ?? []).map((check: Part) => check._zod.def)];
  for (const [index, { check, pattern, format, error, ...rest }] of checks.entries()) {
    const self = definition.checks?.[index - 1];
    if (check === undefined || EXPORTED_CHECK.test(check)) continue;
    if (check === "overwrite") {
      // The checks after it see another value, so its place among them counts.
      hidden.push(["transform", [rest.tx, checks.slice(0, index).map((each) => each.check)]]);
    } else if (check !== "string_format")
      hidden.push(["refinement", [rest.fn ?? [self?._zod.check, rest], ...shapingOf(definition)]]);
    else if (!pattern || rest.hostname || rest.protocol) hidden.push([`format ${format}`, rest]);
    else if (/[^dgu]/.test(pattern.flags) || (pattern.unicode && READS_CODE_POINTS.test(pattern.source)))
      hidden.push(["pattern with flags", pattern]);
  }
  return hidden;
}

/** What shapes the value that a refinement or a transform receives: the defaults within it, and which objects keep unknown keys. */
function shapingOf(root: Part): unknown[] {
  const shaping: unknown[] = [];
  const paths = new Map<Part, string>([[root, ""]]);
  for (const [definition, path] of paths) {
    const getter = Object.getOwnPropertyDescriptor(definition, "defaultValue")?.get;
    const rest = definition.catchall?._zod.def.type;
    if (getter) shaping.push([path, getter]);
    if (rest !== undefined && rest !== "never") shaping.push([path, "loose"]);
    const { checks, shape, ...parts } = definition;
    for (const [name, part] of [
      ...Object.entries(shape ?? {}),
      ...Object.values(parts)
        .flat()
        .map((each) => ["*", each]),
    ] as Part[]) {
      const inner = part?._zod?.def;
      if (inner && !paths.has(inner)) paths.set(inner, name === "*" && !definition.element ? path : `${path}/${name}`);
    }
  }
  return shaping;
}

/** A keyword in `.meta()` takes the place of what Zod really checks. */
function overridden(model: Part): Hidden[] {
  const keywords = Object.keys(model.meta?.() ?? {}).filter((key) => key !== "format" && isAssertion(key));
  return keywords.length > 0 ? [["metadata", [keywords, model._zod.def]]] : [];
}

/** Zod exports one result of a default that is a function, such as a new id, and none beside a transform. */
function hiddenDefault(definition: Part, schema: Record<string, unknown>, closures: () => Closures): Hidden[] {
  const getter = Object.getOwnPropertyDescriptor(definition, "defaultValue")?.get;
  if (getter === undefined) return [];
  const maker = closures().variablesOf(getter).get("defaultValue");
  if (typeof maker !== "function") return "default" in schema ? [] : [["default", definition.defaultValue]];
  delete schema.default;
  return [["default", maker]];
}

/** Valibot's exporter refuses most of what it cannot state, but stops without a word at a pipe's first transform. */
function hiddenInValibot(root: Part): Hidden[] {
  const flat = (items: Part[]): Part[] => items.flatMap((item) => (item.pipe ? flat(item.pipe) : item));
  const hidden: Hidden[] = [];
  const paths = new Map<Part, string>([[root, ""]]);
  const getters = new Set<unknown>();
  for (const [part, path] of paths) {
    // A getter may build its schema anew at each call.
    if (part.type === "lazy" && getters.size < getters.add(part.getter).size)
      paths.set(part.getter(undefined), `${path}/lazy`);
    const [, ...items] = part.kind === "schema" ? flat(part.pipe ?? []) : [];
    const start = items.findIndex(({ kind }) => kind === "transformation" || kind === "schema");
    if (start >= 0) hidden.push(["transform", [path, items.slice(start)]]);
    if (part.kind === "schema" && "fallback" in part) hidden.push(["fallback", [path, part.fallback]]);
    for (const [key, member] of Object.entries(part)) {
      if (typeof member !== "object" || member === null || key === "~standard" || key === "pipe") continue;
      if (!paths.has(member)) paths.set(member, `${path}/${key}`);
    }
  }
  return hidden;
}

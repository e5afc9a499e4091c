// Random contracts, and the many ways to write each as a schema.
import type { Random } from "../support/random.js";

export type Model =
  | { kind: "number"; unit: string }
  | { kind: "record"; fields: Fields }
  | { kind: "tagged"; cases: Record<string, Model & { kind: "record" }> }
  | { kind: "list" | "map" | "nullable"; of: Model };
type Fields = Record<string, Model>;

export function modelOf(random: Random, depth: number): Model {
  const kinds = ["number", "record", "record", "tagged", "tagged", "list", "map", "nullable"] as const;
  const kind = depth === 0 ? "number" : random.pick(kinds);
  const fields = (...names: string[]): Fields =>
    Object.fromEntries(
      names.filter((_, index) => index === 0 || random.oneIn(2)).map((name) => [name, modelOf(random, depth - 1)]),
    );
  if (kind === "number") return { kind, unit: random.pick(["s", "ms"]) };
  if (kind === "record") return { kind, fields: fields("a", "b", "c") };
  if (kind === "tagged") {
    const common = random.oneIn(3) ? {} : fields("a", "b");
    const cases = ["x", "y", "z"].slice(random.pick([0, 1])).map((tag) => {
      const own = random.oneIn(3) ? {} : fields(random.pick(["c", "d"]));
      return [tag, { kind: "record", fields: { ...structuredClone(common), ...own } }];
    });
    return { kind, cases: Object.fromEntries(cases) };
  }
  const of = modelOf(random, depth - 1);
  return kind === "nullable" && of.kind === kind ? of : { kind, of };
}

export function partsOf(model: Model): Model[] {
  const within = "of" in model ? [model.of] : "fields" in model ? model.fields : "cases" in model ? model.cases : [];
  return [model, ...Object.values<Model>(within).flatMap(partsOf)];
}

export function spell(random: Random, root: Model) {
  const $defs = {};
  const extracted = (schema) => {
    if (!random.oneIn(4)) return schema;
    const name = `D${Object.keys($defs).length}`;
    $defs[name] = schema;
    return random.oneIn(3) ? { allOf: [{ $ref: `#/$defs/${name}` }] } : { $ref: `#/$defs/${name}` };
  };
  const tagIn = (tags: string[]) => ({ tag: tags.length === 1 ? { const: tags[0] } : { enum: tags } });
  const record = (fields: Fields, tag = {}) => {
    const entries = Object.entries(fields).map(([name, model]) => [name, schemaOf(model)]);
    const base = entries.length > 1 && random.oneIn(4) ? entries.splice(0, 1) : undefined;
    const own = { type: "object", properties: { ...tag, ...Object.fromEntries(entries) } };
    return base ? { allOf: [extracted({ properties: Object.fromEntries(base) }), own] } : own;
  };

  const tagged = (cases: Record<string, { fields: Fields }>) => {
    const tags = random.oneIn(2) ? Object.keys(cases) : Object.keys(cases).reverse();
    const isCommon = ([name, model]) =>
      tags.every((tag) => JSON.stringify(cases[tag].fields[name]) === JSON.stringify(model)) && !random.oneIn(3);
    const common = Object.fromEntries(Object.entries(cases[tags[0]].fields).filter(isCommon));
    const isMerged = random.oneIn(2);
    const byText = new Map<string, { fields: Fields; tags: string[] }>();
    for (const tag of tags) {
      const fields = Object.fromEntries(Object.entries(cases[tag].fields).filter(([name]) => !(name in common)));
      const key = isMerged ? JSON.stringify(fields) : tag;
      byText.set(key, { fields, tags: [...(byText.get(key)?.tags ?? []), tag] });
    }
    const groups = [...byText.values()];
    const base = extracted({ ...record(common, tagIn(tags)), required: ["tag"] });
    const branch = (group) => extracted({ ...record(group.fields, tagIn(group.tags)), required: ["tag"] });
    const condition = (group) => ({ if: { properties: tagIn(group.tags) }, then: extracted(record(group.fields)) });
    const chain = ([group, ...rest]: typeof groups) =>
      rest.length === 0 ? record(group.fields) : { ...condition(group), else: chain(rest) };
    return random.pick([
      () => ({ ...base, [random.pick(["oneOf", "anyOf"])]: groups.map(branch) }),
      () => ({ oneOf: groups.map((group) => ({ allOf: [base, branch(group)] })) }),
      () => ({ allOf: [base, ...groups.map(condition)] }),
      () => ({ allOf: [base, chain(groups)] }),
    ])();
  };

  const written = (model: Model) => {
    if (model.kind === "number") return { ...extracted({ type: "integer" }), "x-unit": model.unit };
    if (model.kind === "record") return record(model.fields);
    if (model.kind === "tagged") return tagged(model.cases);
    const inner = schemaOf(model.of);
    if (model.kind === "list") return { type: "array", items: inner };
    if (model.kind === "map") {
      const forms = [
        { additionalProperties: inner },
        { unevaluatedProperties: inner },
        { patternProperties: { "": inner } },
      ];
      return { type: "object", ...random.pick(forms) };
    }
    if (inner.type && model.of.kind !== "tagged" && random.oneIn(2)) return { ...inner, type: [inner.type, "null"] };
    return { [random.pick(["anyOf", "oneOf"])]: [inner, { type: "null" }] };
  };
  const schemaOf = (model: Model) => extracted(written(model));
  return { ...schemaOf(root), $defs };
}

// Random upgrades: an old schema with its documents, operations that find something in them, and a new schema.
import { checkOperations } from "../../../../src/operations/check.js";
import { interpreter } from "../../../../src/operations/standard-interpreter.js";
import { SchemaMaker } from "../../../differential/schemas.js";
import type { Random } from "../../../support/random.js";

const NAMES = ["a", "b", "ab"];
const VALUES = [null, 0, 1, 1.5, "a", "1", [], {}, [0], { a: 0 }];
const MOST_DOCUMENTS = 60;

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
const distinct = (values) => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

/** Conditions, each with a test that owes nothing to the product. */
const CONDITIONS = new Map<object, (value) => boolean>([
  [{ type: "string" }, (value) => typeof value === "string"],
  [{ maximum: 0 }, (value) => typeof value !== "number" || value <= 0],
  [{ required: ["a"] }, (value) => !isObject(value) || "a" in value],
  [{ not: { type: "null" } }, (value) => value !== null],
]);

export const testOf = (condition) => CONDITIONS.get(condition);

/** The result, or `undefined` for a refusal. */
export function runner(operations, test = testOf) {
  const upgrade = interpreter.upgrader(operations, test);
  return (document) => {
    try {
      return upgrade(document);
    } catch (error) {
      if (error.name === "Refusal") return undefined;
      throw error;
    }
  };
}

/** `strays` are valid too, and have a property that the schema does not declare. */
export function oldShape(random: Random, depth: number) {
  const thin = (values) => (values.length > MOST_DOCUMENTS ? random.some(values, MOST_DOCUMENTS * 2) : values);
  const leaf = (schema, documents) => ({ schema, documents, strays: [] });
  const kind = depth === 0 ? random.below(3) : 2 + random.below(7);
  if (kind === 0) return leaf({ type: "integer", minimum: 0, maximum: 2 }, [0, 1, 2]);
  if (kind === 1) return leaf({ type: "string", pattern: "^[a1]$" }, ["a", "1"]);
  if (kind === 2) {
    const values = random.some(VALUES, 3);
    return leaf({ enum: values }, values);
  }
  if (kind === 3) {
    const [one, other] = [oldShape(random, depth - 1), oldShape(random, depth - 1)];
    const schema = { anyOf: [one.schema, other.schema] };
    return { schema, documents: [...one.documents, ...other.documents], strays: [...one.strays, ...other.strays] };
  }
  if (kind === 4) {
    const { schema: items, documents, strays } = oldShape(random, depth - 1);
    const [minItems, maxItems] = [random.below(2), 1 + random.below(2)];
    const pairs = documents.flatMap((first) => documents.map((second) => [first, second]));
    const lists = [[], ...documents.map((item) => [item]), ...thin(pairs)];
    return {
      schema: { type: "array", items, minItems, maxItems },
      documents: lists.filter(({ length }) => length >= minItems && length <= maxItems),
      strays: strays.map((item) => [item]),
    };
  }
  const schema = { type: "object", properties: {}, required: [], additionalProperties: random.oneIn(4) };
  let [documents, strays] = [[{}], []];
  for (const name of random.some(NAMES, 3)) {
    const member = oldShape(random, random.below(depth));
    const isRequired = random.oneIn(2);
    schema.properties[name] = member.schema;
    if (isRequired) schema.required.push(name);
    const extend = (objects, values) =>
      objects.flatMap((object) => values.map((value) => ({ ...object, [name]: value })));
    strays = thin([...extend(strays, member.documents), ...extend(documents, member.strays)]);
    documents = thin([...(isRequired ? [] : documents), ...extend(documents, member.documents)]);
  }
  for (const name of schema.additionalProperties ? NAMES.filter((each) => !(each in schema.properties)) : []) {
    strays.push(...VALUES.map((value) => ({ ...random.pick(documents), [name]: value })));
  }
  return { schema, documents, strays };
}

function placeIn(random: Random, document, stopOdds = 3): [string, unknown] {
  const keys = typeof document === "object" && document !== null ? Object.keys(document) : [];
  if (keys.length === 0 || random.oneIn(stopOdds)) return ["", document];
  const key = random.pick(keys);
  const [rest, value] = placeIn(random, document[key], 2);
  return [`/${random.oneIn(8) === Array.isArray(document) ? key : "*"}${rest}`, value];
}

function operationOn(random: Random, documents, depth: number) {
  const [path, value] = placeIn(random, random.pick(documents), 4);
  const below = () => random.list(1, random.oneIn(3) ? 3 : 1, () => `/${random.pick(NAMES)}`).join("");
  const near = () => `${isObject(value) ? path : path.replace(/\/[^/]*$/, "")}/${random.pick(NAMES)}`;
  const some = () => (random.oneIn(2) ? value : random.pick(VALUES));
  const condition = () => random.pick([...CONDITIONS.keys()]);
  const inner = () => operationsOn(random, [value], depth - 1);
  const move = () => {
    const scope = random.oneIn(2) ? path : path.replace(/(\/[ab]+)+$/, "");
    const [from, to] = [
      scope === path && !random.oneIn(4) ? path + below() : path,
      scope + (random.oneIn(8) ? "" : below()),
    ];
    return { op: "move", from, to, keep: random.oneIn(4) ? [from.replace(/\/[^/]*$/, "") || "/a"] : undefined };
  };
  const entry = () => ({ key: "a", value: random.oneIn(2) ? "b" : undefined });
  const empty = () => (random.oneIn(3) ? some() : undefined);
  const choices = [
    move,
    move,
    move,
    () => ({ op: "add", path: near(), value: some() }),
    () => ({ op: "omit", path: near(), value: some() }),
    () => ({ op: "remove", path: near(), reason: "Unused" }),
    () => ({ op: "map", path, values: random.list(1, 3, () => [some(), random.pick([...VALUES, "b", "c"])]) }),
    () => ({ op: "scale", path, by: random.pick([2, 0.5, 3, 1]), per: random.pick([1, 1, 3]) }),
    () => ({ op: "wrap", path, empty: empty() }),
    () => ({ op: "unwrap", path, empty: empty() }),
    () => ({ op: random.pick(["stringify", "parse"]), path }),
    () => ({ op: Array.isArray(value) ? "index" : "entries", path, ...entry() }),
    () => ({ op: "reserve", path: near(), unless: random.oneIn(2) ? condition() : undefined }),
    () => ({ op: "refuse", path, unless: condition(), reason: "Unfit" }),
  ];
  const nested = [
    () => ({ op: "case", path, where: { [random.pick(NAMES)]: random.pick([0, 1, "a"]) }, operations: inner() }),
    () => ({ op: "case", path, when: condition(), operations: inner() }),
    () => ({
      op: "recurse",
      path,
      through: [random.pick(["/a", "/*", "/b/*"])],
      outerFirst: random.oneIn(2),
      operations: inner().filter(({ op }) => ["add", "omit", "map", "scale", "remove"].includes(op) || random.oneIn(2)),
    }),
  ];
  const operation = random.pick(depth > 0 ? [...choices, ...nested] : choices)();
  return random.oneIn(8) ? { ...operation, reason: "On purpose" } : operation;
}

export function operationsOn(random: Random, documents, depth = 1) {
  const operations = [];
  for (let [count, current] = [1 + random.below(3), documents]; operations.length < count && current.length > 0; ) {
    const operation = operationOn(random, current, depth);
    try {
      checkOperations("it", [operation]);
      current = current.map(runner([operation])).filter((result) => result !== undefined);
      operations.push(operation);
    } catch (error) {
      // A `recurse` that makes a next use at each use has no end.
      if (error.name !== "InputError" && !(error instanceof RangeError)) throw error;
    }
  }
  return operations;
}

/** A schema that accepts all these values or nearly so, said in one of many ways. */
export function hullOf(random: Random, all) {
  const values = distinct(all.length > 1 && random.oneIn(12) ? all.toSpliced(random.below(all.length), 1) : all);
  if (values.length === 0) return random.oneIn(2);
  if (random.oneIn(8)) return { enum: [...values, "other"] };
  const types = [...new Set(values.map(typeOf))];
  if (types.length > 1) {
    const [first, ...rest] = types.map((type) =>
      hullOf(
        random,
        values.filter((value) => typeOf(value) === type),
      ),
    );
    if (random.oneIn(3)) return { if: { type: types[0] }, then: first, else: { anyOf: rest } };
    return { [random.pick(["anyOf", "oneOf"])]: [first, ...rest] };
  }
  const schema: Record<string, unknown> = { type: types[0] };
  const maybe = (keyword, make) => random.oneIn(3) && Object.assign(schema, { [keyword]: make() });
  const span = (low, high, size) => {
    maybe(low, () => Math.min(...values.map(size)));
    maybe(high, () => Math.max(...values.map(size)));
  };
  if (types[0] === "number") {
    span("minimum", "maximum", (value) => value);
    if (values.every(Number.isInteger)) maybe("type", () => "integer");
  } else if (types[0] === "string") span("minLength", "maxLength", ({ length }) => length);
  else if (types[0] === "array") {
    span("minItems", "maxItems", ({ length }) => length);
    schema.items = hullOf(random, values.flat());
    maybe("uniqueItems", () => random.oneIn(2));
    if (random.oneIn(6)) Object.assign(schema, { contains: hullOf(random, values.flat()), maxContains: 2 });
  } else if (types[0] === "object") {
    span("minProperties", "maxProperties", (value) => Object.keys(value).length);
    const names = [...new Set(values.flatMap(Object.keys))];
    const under = (chosen) =>
      hullOf(
        random,
        values
          .flatMap((value) => chosen.filter((name) => name in value).map((name) => [value[name]]))
          .map(([member]) => member),
      );
    const named = random.oneIn(4) ? [] : names;
    schema.properties = Object.fromEntries(named.map((name) => [name, under([name])]));
    schema.required = names.filter((name) => values.every((value) => name in value));
    if (random.oneIn(6)) schema.patternProperties = { "^a": under(names.filter((name) => name.startsWith("a"))) };
    if (random.oneIn(6)) schema.propertyNames = { enum: [...names, "other"] };
    if (random.oneIn(8)) schema.dependentRequired = { [random.pick(NAMES)]: [random.pick(NAMES)] };
    if (!random.oneIn(3)) schema.additionalProperties = named === names ? false : under(names);
  }
  return random.oneIn(10) ? { not: { not: schema } } : schema;
}

export function anySchema(random: Random, sample) {
  const type = typeOf(sample);
  return new SchemaMaker(random, "2020-12", ["number", "string", "array"].includes(type) ? type : "object").root();
}

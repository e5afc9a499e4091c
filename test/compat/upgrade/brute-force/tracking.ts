// Where each value of a document lands, and what a schema says of it. None of this uses the product.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isContainer = (value) => typeof value === "object" && value !== null;
const mapChildren = (value, change) => {
  if (Array.isArray(value)) return value.map(change);
  return isObject(value) ? Object.fromEntries(Object.keys(value).map((key) => [key, change(value[key], key)])) : value;
};

const targetOf = (root, { $ref }) => $ref && root.$defs[$ref.split("/").at(-1)];
const matching = ({ patternProperties = {} }, key) =>
  Object.keys(patternProperties).flatMap((each) => (new RegExp(each).test(key) ? [patternProperties[each]] : []));

function childSchemas(schema, key: string | number) {
  if (typeof key === "number") return [schema.prefixItems?.[key] ?? schema.items ?? true];
  const named = [schema.properties?.[key] ?? [], matching(schema, key)].flat();
  return named.length > 0 ? named : [schema.additionalProperties ?? true];
}

/** Knows the keywords that `edits.ts` writes. */
export function accepts(root, schema, value): boolean {
  if (typeof schema === "boolean") return schema;
  const meets = (part) => accepts(root, part, value);
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if ((schema.type ?? type) !== type || (schema.const ?? value) !== value) return false;
  if (schema.enum?.includes(value) === false) return false;
  if (type === "number" && (value < schema.minimum || value > schema.maximum)) return false;
  if (type === "array" && (value.length < schema.minItems || value.length > schema.maxItems)) return false;
  if (type === "object" && schema.required?.some((name) => !(name in value))) return false;
  for (const key of type === "array" ? value.keys() : type === "object" ? Object.keys(value) : []) {
    if (!childSchemas(schema, key).every((child) => accepts(root, child, value[key]))) return false;
  }
  return (
    meets(targetOf(root, schema) ?? true) &&
    (schema.allOf?.every(meets) ?? true) &&
    (schema.anyOf?.some(meets) ?? true) &&
    (schema.oneOf?.filter(meets).length ?? 1) === 1 &&
    !meets(schema.not ?? false) &&
    (schema.if === undefined || meets((meets(schema.if) ? schema.then : schema.else) ?? true))
  );
}

/** The subschemas that apply to a valid value, from the outermost. */
function applying(root, schemas, value) {
  const found = schemas.filter(isObject);
  const meets = (part) => accepts(root, part, value);
  for (const schema of found) {
    const taken = [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].filter(meets);
    const consequence = schema.if && (meets(schema.if) ? [schema.if, schema.then] : [schema.else]);
    found.push(...[targetOf(root, schema), schema.allOf, taken, consequence].flat().filter(isObject));
  }
  return found;
}

/** What a schema says of one value. */
export interface Reading {
  readonly value: unknown;
  readonly pointer: string;
  readonly unit: string | undefined;
  /** The names that it has a `properties` entry for. */
  readonly fields: string[];
  /** Whether its owner has a place for it. */
  readonly isDeclared: boolean;
  readonly owner: Reading | undefined;
}

/** A value, whose members and items are boxes too. One that an operation made has no `old`. */
export interface Box {
  content;
  old?: Reading;
  next?: Reading;
  /** Whether a `move` gave it its name. */
  isMoved?: boolean;
}

export const boxed = (value): Box => ({ content: mapChildren(value, boxed) });
export const unboxed = ({ content }: Box) => mapChildren(content, unboxed);
export const boxesIn = (box: Box): Box[] => [
  box,
  ...(isContainer(box.content) ? Object.values<Box>(box.content).flatMap(boxesIn) : []),
];

/** Notes in each box what the schema says of it. */
export function read(root, side: "old" | "next", top: Box): void {
  const visit = (box: Box, value, given, pointer: string, isDeclared: boolean, owner?: Reading) => {
    const schemas = applying(root, given, value);
    const isEntry = owner && isDeclared && !owner.fields.includes(pointer.split("/").at(-1));
    const unit = schemas.find((each) => each["x-unit"])?.["x-unit"] ?? (isEntry ? owner.unit : undefined);
    const fields = schemas.flatMap(({ properties = {} }) => Object.keys(properties).filter((key) => properties[key]));
    box[side] = { value, pointer, unit, fields, isDeclared, owner };
    mapChildren(box.content, (child, key) => {
      const below = schemas.flatMap((each) => childSchemas(each, key));
      const isNamed = typeof key === "number" || below.some(isObject);
      visit(child, value[key], below, `${pointer}/${key}`, isNamed, box[side]);
    });
  };
  visit(top, unboxed(top), [root], "", true);
}

function boxesAt(box: Box, keys: string[]): Box[] {
  const [key, ...rest] = keys;
  if (key === undefined) return [box];
  if (!isContainer(box.content)) return [];
  const children = key === "*" ? Object.values<Box>(box.content) : [box.content[key] ?? []].flat();
  return children.flatMap((child) => boxesAt(child, rest));
}

const keysOf = (pointer: string) => pointer.split("/").slice(1);

/** Puts other content into the place of a box, with the history of that content. */
const replace = (box: Box, { content, old }: Box) => Object.assign(box, { content, old });

function moveWithin(scope: Box, from: string[], to: string[]): void {
  const way = [scope];
  for (const key of from) way.push(isObject(way.at(-1)?.content) ? way.at(-1).content[key] : undefined);
  if (way.at(-1) === undefined) return;
  const moved = { ...way.at(-1), isMoved: true };
  if (to.length === 0) return void replace(scope, moved);
  if (from.length === 0) replace(scope, { content: {} });
  for (let depth = from.length - 1; depth >= 0; depth--) {
    delete way[depth].content[from[depth]];
    if (Object.keys(way[depth].content).length > 0) break;
  }
  let owner = scope;
  for (const key of to.slice(0, -1)) {
    owner.content[key] ??= { content: {}, isMoved: true };
    owner = owner.content[key];
  }
  owner.content[to.at(-1)] = moved;
}

const ACTIONS = {
  scale: (box, { by }) => typeof box.content === "number" && Object.assign(box, { content: round(box.content * by) }),
  parse: (box) => typeof box.content === "string" && Object.assign(box, { content: Number(box.content) }),
  map: (box, { values }) => Object.assign(box, { content: new Map(values).get(box.content) ?? box.content }),
  wrap: (box) => replace(box, { content: [{ ...box, isMoved: false }] }),
  unwrap: (box) => Array.isArray(box.content) && replace(box, box.content[0]),
  entries(box, { key, value }) {
    if (!isObject(box.content)) return;
    const entryOf = ([name, member]) => ({ content: { [key]: boxed(name), [value]: { ...member, isMoved: false } } });
    box.content = Object.entries(box.content).map(entryOf);
  },
  case(box, { where, when, operations }) {
    const holds = where ? box.content?.kind?.content === where.kind : accepts({}, when, unboxed(box));
    if (holds) track(box, operations);
  },
  recurse(box, operation) {
    if (operation.outerFirst) track(box, operation.operations);
    for (const hop of operation.through) for (const use of boxesAt(box, keysOf(hop))) ACTIONS.recurse(use, operation);
    if (!operation.outerFirst) track(box, operation.operations);
  },
};

export const round = (number: number) => Number(number.toPrecision(15));

/** Runs the operations in place, on a document that they do not refuse. */
export function track(top: Box, operations): void {
  for (const operation of operations) {
    const from = keysOf(operation.from ?? operation.path);
    if (operation.op === "move") {
      const to = keysOf(operation.to);
      const shared = [...from, undefined].findIndex((key, index) => key !== to[index]);
      for (const box of boxesAt(top, from.slice(0, shared))) moveWithin(box, from.slice(shared), to.slice(shared));
    } else if (operation.op === "remove") {
      for (const { content } of boxesAt(top, from.slice(0, -1))) if (isObject(content)) delete content[from.at(-1)];
    } else for (const box of boxesAt(top, from)) ACTIONS[operation.op](box, operation);
  }
}

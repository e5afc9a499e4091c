// Random edits of units and names: both versions of a schema, old documents, and the operations that were meant.
import { checkOperations } from "../../../../src/operations/check.js";
import type { Random } from "../../../support/random.js";
import { at, list, move, nullable, S } from "../schemas.js";

export const SIZES = { ms: 1, s: 1000, min: 60_000 };
const NAMES = ["a", "b", "c", "d", "e"];
const MOST_DOCUMENTS = 24;

/** `schemas` has the old version and the new one. Paths start at the value itself. */
type Edit = { schemas; documents: unknown[]; operations };

const under = (prefix: string, operations) =>
  operations.map((each) =>
    each.op === "move" ? move(prefix + each.from, prefix + each.to) : { ...each, path: prefix + each.path },
  );
const map = (schema) => ({ type: "object", additionalProperties: schema });
const inCase = (test, operations) => (operations.length > 0 ? [at("case", "", { ...test, operations })] : []);

export class EditMaker {
  readonly #definitions = [{}, {}];
  readonly #shared: Edit[] = [];

  constructor(private readonly random: Random) {}

  root(): Edit {
    const edit = this.#any(1 + this.random.below(3), 2);
    const schemas = edit.schemas.map((schema, side) => ({ ...schema, $defs: this.#definitions[side] }));
    return { ...edit, schemas: JSON.parse(JSON.stringify(schemas)) };
  }

  #any(depth: number, first = 0): Edit {
    const { random } = this;
    if (this.#shared.length > 0 && random.oneIn(4)) return random.pick(this.#shared);
    const kinds = [this.#quantity, this.#text, this.#object, this.#object, this.#container, this.#container];
    kinds.push(this.#tagged, this.#tagged, this.#untagged, this.#tree);
    const kind = depth <= 0 ? kinds[Number(random.oneIn(3))] : random.pick(kinds.slice(first));
    const edit = kind.call(this, depth - 1);
    if (!random.oneIn(5)) return edit;
    this.#shared.push({ ...edit, schemas: this.#both((side) => this.#named(edit.schemas[side], side)) });
    return this.#shared.at(-1);
  }

  /** The two versions are mostly written in one style. */
  #both(write: (side: number, style: number) => unknown) {
    const style = this.random.below(60);
    return [write(0, style), write(1, this.random.oneIn(4) ? this.random.below(60) : style)];
  }

  #named(schema, side: number) {
    const name = `d${Object.keys(this.#definitions[side]).length}`;
    this.#definitions[side][name] = schema;
    return { $ref: `#/$defs/${name}` };
  }

  #thin(all: unknown[]) {
    return all.length > MOST_DOCUMENTS ? [all.at(-1), ...this.random.some(all, MOST_DOCUMENTS * 2)] : all;
  }

  #units() {
    const units = this.random.pick(["s ms", "s ms", "min s", "min ms", "ms s", "s s", "ms ms"]).split(" ");
    const by = SIZES[units[0]] / SIZES[units[1]];
    return { units, operations: by === 1 ? [] : [at("scale", "", { by })] };
  }

  #text(): Edit {
    return { schemas: [S, S], documents: ["x"], operations: [] };
  }

  #quantity(): Edit {
    const { random } = this;
    const { units, operations } = this.#units();
    const [range, documents] = random.pick([
      [{}, [7]],
      [{}, [7]],
      [{}, [-2, 7]],
      [{ enum: [0, 2, 7] }, [0, 2, 7]],
      [{ minimum: 0, maximum: 7 }, [2, 7]],
    ]);
    const schemas = this.#both((side, style) => {
      const [number, unit] = [{ type: "number", ...(side === 0 && range) }, { "x-unit": units[side] }];
      const ways = [
        () => nullable({ ...number, ...unit }),
        () => ({ allOf: [number, unit] }),
        () => ({ ...this.#named(number, side), ...unit }),
        () => ({ ...this.#named({ ...number, "x-unit": "s" }, side), ...unit }),
        () => ({ ...number, if: { minimum: 5 }, then: unit, else: { "x-unit": "s" } }),
        () => number,
      ];
      return ways[(side === 0 && style % 20 === 0 ? 1 : style) % 20]?.() ?? { ...number, ...unit };
    });
    if (random.oneIn(16)) {
      const values = documents.map((each) => [each, each * (operations[0]?.by ?? 1)]);
      return { schemas, documents, operations: [at("map", "", { values })] };
    }
    if (random.oneIn(12)) {
      // The unit stands on the list or map that holds the numbers.
      const [around, filled] = random.pick([
        [list, documents],
        [map, { a: 2, j: 7 }],
        [(each) => list(list(each)), [documents]],
      ]);
      const holders = this.#both((side, style) => {
        const [holder, unit] = [around({ type: "number" }), { "x-unit": units[side] }];
        return [
          { ...holder, ...unit },
          { allOf: [holder, unit] },
          { ...nullable(holder), ...unit },
          around(schemas[side]),
        ][style % 4];
      });
      return {
        schemas: holders,
        documents: [filled],
        operations: under(Array.isArray(filled[0]) ? "/*/*" : "/*", operations),
      };
    }
    if (!random.oneIn(16)) return { schemas, documents, operations };
    const spelt = { enum: documents.map(String), "x-unit": units[0] };
    return { schemas: [spelt, schemas[1]], documents: spelt.enum, operations: [at("parse", ""), ...operations] };
  }

  /** The fields of an object. They keep their names, get others, go into a new object or out of one, come or go. */
  #fields(depth: number, pool = NAMES) {
    const { random } = this;
    const names = random.some(pool, 3);
    const free = pool.filter((name) => !names.includes(name));
    const properties = [{}, {}];
    const [required, operations] = [[], []];
    let documents = [{}];
    for (const name of names) {
      const edit = this.#any(random.below(depth + 2) - 1);
      const [other] = random.oneIn(2) ? free.splice(random.below(free.length), 1) : [];
      const fate = other ? random.pick(["rename", "rename", "rename", "nest", "hoist", "replace"]) : "keep";
      const within = (schema) => ({ type: "object", properties: { v: schema } });
      const [from, to] = [fate === "hoist" ? `/${name}/v` : `/${name}`, fate === "nest" ? `/${other}/v` : `/${other}`];
      properties[0][name] = fate === "hoist" ? { ...within(edit.schemas[0]), required: ["v"] } : edit.schemas[0];
      if (other || !random.oneIn(12)) {
        properties[1][other ?? name] = fate === "nest" ? within(edit.schemas[1]) : edit.schemas[1];
      }
      if (fate === "replace") operations.push(at("remove", from, { reason: "Unused" }));
      else if (!other) operations.push(...under(from, edit.operations));
      else if (random.oneIn(2)) operations.push(...under(from, edit.operations), move(from, to));
      else operations.push(move(from, to), ...under(to, edit.operations));
      if (other && fate !== "hoist" && random.oneIn(4)) free.push(name);
      const values = edit.documents.map((value) => (fate === "hoist" ? { v: value } : value));
      const full = documents.flatMap((object) => values.map((value) => ({ ...object, [name]: value })));
      if (random.oneIn(3)) required.push(name);
      documents = this.#thin(required.includes(name) ? full : [...documents, ...full]);
    }
    return { parts: [{ properties: properties[0], required }, { properties: properties[1] }], documents, operations };
  }

  #object(depth: number): Edit {
    const { parts, ...rest } = this.#fields(depth);
    const schemas = this.#both((side, style) => {
      const whole = { type: "object", ...parts[side] };
      const [first, ...others] = Object.entries(whole.properties).map(([name, each]) => ({ [name]: each }));
      const ways = [
        () => ({ ...whole, properties: first, allOf: others.map((properties) => ({ properties })).concat({}) }),
        () => ({ ...whole, ...this.#named({ properties: first }, side), properties: Object.assign({}, ...others) }),
        () => (side === 0 ? { ...whole, additionalProperties: false } : whole),
        () => (side === 0 ? whole : nullable(whole)),
      ];
      return ways[style % 10]?.() ?? whole;
    });
    return { schemas, ...rest };
  }

  #container(depth: number): Edit {
    const { schemas, documents, operations } = this.#any(depth);
    const pairs = this.#thin(documents.flatMap((first) => documents.map((second) => [first, second])));
    const patterned = (schema) => ({ ...map(false), patternProperties: { "^[a-k]": schema } });
    const entries = (schema) => list({ type: "object", properties: { k: S, v: schema } });
    const maps = pairs.map(([a, j]) => ({ a, j }));
    const each = under("/*", operations);
    const edit = (old, next, documents, operations) => ({
      schemas: [old(schemas[0]), next(schemas[1])],
      documents,
      operations,
    });
    const single = (schema) => list(schema, { minItems: 1, maxItems: 1 });
    const tuple = (schema) => list(schema, { prefixItems: [S] });
    const same = (schema) => schema;
    return this.random.pick([
      () => edit(list, list, pairs, each),
      () => edit(list, list, pairs, each),
      () => edit(map, map, maps, each),
      () => edit(map, (schema) => ({ ...map(schema), properties: { a: schema } }), maps, each),
      () => edit((schema) => list(false, { prefixItems: [schema, schema], minItems: 2 }), list, pairs, each),
      () => edit(patterned, this.random.pick([map, patterned]), maps, each),
      () => edit(map, entries, maps, [...each, at("entries", "", { key: "k", value: "v" })]),
      () => edit(same, list, documents, [...operations, at("wrap", "")]),
      () =>
        edit(
          single,
          same,
          documents.map((one) => [one]),
          [at("unwrap", ""), ...operations],
        ),
      () =>
        edit(
          tuple,
          tuple,
          pairs.map((pair) => ["x", ...pair]),
          each,
        ),
    ])();
  }

  #tagged(depth: number): Edit {
    const { random } = this;
    const base = random.oneIn(3) ? this.#fields(0, ["f", "g", "h"]) : undefined;
    const first = this.#fields(depth);
    // Branches that were alike, or come to be, are where one is mistaken for the other.
    const full = Object.fromEntries(Object.keys(random.pick(first.parts).properties).map((name) => [name, "x"]));
    const plain = { properties: Object.fromEntries(Object.keys(full).map((name) => [name, S])) };
    const unchanged = { parts: [plain, plain], documents: [full], operations: [] };
    const branches = [first, random.pick([first, unchanged, undefined, undefined]) ?? this.#fields(depth)];
    const tags = [
      ["p", "q"],
      random.oneIn(6)
        ? random.pick([
            ["q", "p"],
            ["P", "Q"],
          ])
        : ["p", "q"],
    ];
    const schemas = this.#both((side, style) => {
      const tagOf = (index) => ({ properties: { kind: { const: tags[side][index] } } });
      const [one, other] = branches.map(({ parts }) => parts[side]);
      const options = [one, other].map((part, index) => ({
        ...part,
        properties: { ...tagOf(index).properties, ...part.properties },
      }));
      const properties = { kind: { enum: tags[side] }, ...base?.parts[side].properties };
      if (random.oneIn(4)) options.reverse();
      const union = [
        () => ({ oneOf: options }),
        () => ({ anyOf: options }),
        () => ({ oneOf: options.map((option) => this.#named(option, side)) }),
        () => ({ if: tagOf(0), then: one, else: other }),
        () => ({ allOf: [one, other].map((then, index) => ({ if: tagOf(index), then })) }),
      ][style % 5]();
      return { type: "object", properties, required: ["kind"], ...union };
    });
    const documents = branches.flatMap(({ documents }, index) =>
      documents.map((each) => ({ kind: tags[0][index], ...base?.documents.at(-1), ...each })),
    );
    const operations = branches.flatMap((each, index) => inCase({ where: { kind: tags[0][index] } }, each.operations));
    const values = tags[0].map((tag, index) => [tag, tags[1][index]]);
    if (tags[1][0] !== "p") operations.push(at("map", "/kind", { values }));
    return { schemas, documents, operations: [...operations, ...(base?.operations ?? [])] };
  }

  #untagged(depth: number): Edit {
    const { random } = this;
    const keyed = (key: string): Edit => {
      const { parts, documents, operations } = this.#fields(depth);
      const lacking = key === "m" ? "n" : "m";
      return {
        schemas: parts.map(({ properties }) => ({
          type: "object",
          properties: { [key]: S, [lacking]: false, ...properties },
          required: [key],
        })),
        documents: documents.map((each) => ({ [key]: "x", ...each })),
        operations: inCase({ when: { required: [key] } }, operations),
      };
    };
    const number = (): Edit => {
      const edit = this.#quantity();
      return { ...edit, operations: inCase({ when: { not: { type: "object" } } }, edit.operations) };
    };
    const edits = [keyed("m"), random.oneIn(2) ? keyed("n") : number()];
    // A value may then be in both branches.
    if (random.oneIn(4)) for (const { properties } of edits[0].schemas) delete properties.n;
    return {
      schemas: this.#both((side, style) => {
        const [one, other] = edits.map(({ schemas }) => schemas[side]);
        const condition = { if: { type: "object", required: ["m"] }, then: one, else: other };
        return [{ anyOf: [one, other] }, { oneOf: [other, one] }, condition][style % 3];
      }),
      documents: edits.flatMap(({ documents }) => documents),
      operations: edits.flatMap(({ operations }) => operations),
    };
  }

  #tree(depth: number): Edit {
    const { random } = this;
    const node = random.oneIn(3) ? this.#tagged(Math.min(depth, 0)) : this.#object(Math.min(depth, 0));
    const [isList, kids] = [random.oneIn(2), random.pick(["kids", "kids", "sub"])];
    const schemas = ["kids", kids].map((name, side) => {
      const schema = node.schemas[side].type ? node.schemas[side] : node.schemas[side].anyOf[0];
      const own = { ...schema };
      const self = this.#named(own, side);
      own.properties = { ...own.properties, [name]: isList ? list(self) : self };
      return self;
    });
    const above = (inner) => ({ ...(random.pick(node.documents) as object), kids: isList ? [inner] : inner });
    const documents = this.#thin(node.documents).flatMap((each) => [each, above(each), above(above(above(each)))]);
    const operations = [...node.operations, ...(kids === "kids" ? [] : [move("/kids", "/sub")])];
    const outerFirst = random.oneIn(3);
    const through = [`/${outerFirst ? kids : "kids"}${isList ? "/*" : ""}`];
    const recurse = at("recurse", "", { through, outerFirst, operations });
    return { schemas, documents, operations: operations.length > 0 ? [recurse] : [] };
  }
}

/** The operations with one slip: a step that is missing, doubled, misplaced, misspelt or under the wrong case. */
export function withSlip(random: Random, operations) {
  const index = random.below(operations.length);
  const step = operations[index];
  if (step === undefined) return operations;
  const instead = (...steps) => operations.toSpliced(index, 1, ...steps);
  if (step.operations && !random.oneIn(3)) return instead({ ...step, operations: withSlip(random, step.operations) });
  const field = step.op === "move" ? "to" : "path";
  const respelt = () => {
    const segments = step[field].split("/");
    const position = 1 + random.below(segments.length - 1);
    return position < segments.length ? segments.with(position, random.pick([...NAMES, "z", "*"])).join("/") : "";
  };
  const narrowed = (key) => JSON.parse(JSON.stringify(step).replace(/("(?:path|from|to)":"[^"*]*)\*/g, `$1${key}`));
  const guarded = () => {
    const segments = (step.from ?? step.path).split("/");
    const length = 1 + random.below(segments.length);
    const [path, cut] = [
      segments.slice(0, length).join("/"),
      (each) =>
        each
          .split("/")
          .toSpliced(1, length - 1)
          .join("/"),
    ];
    const inner = step.op === "move" ? move(cut(step.from), cut(step.to)) : { ...step, path: cut(step.path) };
    const test = random.pick([{ where: { kind: "p" } }, { when: { maximum: 5 } }, { when: { required: ["a"] } }]);
    return at("case", path, { ...test, operations: [inner] });
  };
  const unrolled = () => step.through.flatMap((hop) => under(step.path + hop, step.operations));
  const slips = [
    () => instead(),
    () => instead(),
    () => instead(step, step),
    () => instead().toSpliced(random.below(operations.length), 0, step),
    () => instead({ ...step, [field]: respelt() }),
    () => instead(narrowed(random.pick(["0", "1", "a"]))),
    () => instead(guarded()),
    step.by && (() => instead({ ...step, by: random.pick([60, 1000, 0.001]) })),
    step.where && (() => instead({ ...step, where: { kind: step.where.kind === "p" ? "q" : "p" } })),
    step.operations && (() => instead(...under(step.path, step.operations))),
    step.through && (() => instead(...unrolled(), ...under(step.path, step.operations))),
    step.through && (() => instead({ ...step, outerFirst: !step.outerFirst })),
  ];
  return random.pick(slips.filter(Boolean))();
}

export function isWellFormed(operations): boolean {
  try {
    checkOperations("it", operations);
    return true;
  } catch (error) {
    if (error.name === "InputError") return false;
    throw error;
  }
}

// Random schemas, and small edits of them.
import { DIALECTS, DRAFT_NAMES } from "../../src/schema/dialects.js";
import type { DialectName } from "../../src/schema/options.js";
import type { Random } from "../support/random.js";
import { COMBINATORS, COMPANIONS, type Draw, GENERAL, type KeywordRow, THEMED } from "./keywords.js";
import type { Theme } from "./universe.js";

export type Schema = Record<string, unknown>;

/** Where a subschema stands, which decides what may be put there. */
interface Site {
  theme: Theme;
  depth: number;
  /** References that lead to no loop on the same value, and those that are safe below an item or a member. */
  references: Schema[];
  nestedReferences: Schema[];
}

const THEMES = Object.keys(THEMED) as Theme[];

export class SchemaMaker {
  /** Every subschema made here, so that an edit can find its way about a schema without knowing its keywords. */
  private readonly sites = new WeakMap<object, Site>();
  private readonly rank: number;
  private readonly shunned: string | undefined;

  constructor(
    private readonly random: Random,
    private readonly dialect: DialectName,
    private readonly theme: Theme,
  ) {
    this.rank = DRAFT_NAMES.indexOf(dialect);
    // Hyperjump lets `contains` evaluate items in 2019-09, which only 2020-12 specifies.
    this.shunned = dialect === "2019-09" ? random.pick(["contains", "unevaluatedItems"]) : undefined;
  }

  root(): Schema {
    const { random, theme } = this;
    const container = this.rank < 3 ? "definitions" : "$defs";
    const names = random.oneIn(3) ? ["x", "y"] : [];
    const local = names.map((name) => ({ $ref: `#/${container}/${name}` }));
    const nestedReferences: Schema[] = [...local, { $ref: "#" }];
    const definitions = Object.fromEntries(
      names.map((name, index) => [
        name,
        this.object({ theme, depth: 1, references: local.slice(index + 1), nestedReferences }),
      ]),
    );

    // A resource of its own, whose dynamic reference leads to the root if that has the anchor too.
    const isDynamic = this.rank >= 3 && random.oneIn(6);
    const anchor = this.rank === 3 ? { $recursiveAnchor: true } : { $dynamicAnchor: "node" };
    if (isDynamic) {
      const dynamic = this.rank === 3 ? { $recursiveRef: "#" } : { $dynamicRef: "#node" };
      const tree = this.object({
        theme,
        depth: 2,
        references: [],
        nestedReferences: [dynamic, dynamic, { $ref: "#" }],
      });
      definitions.tree = Object.assign(tree, { $id: "tree" }, anchor);
      local.push({ $ref: "tree" });
    }

    const root = this.object({ theme, depth: 1 + random.below(3), references: local, nestedReferences });
    if (isDynamic) Object.assign(root, { $ref: "tree" }, random.oneIn(4) ? {} : anchor);
    if (random.oneIn(2)) root.type = theme;
    const closing = { array: "unevaluatedItems", object: "unevaluatedProperties" }[theme as string];
    if (this.rank >= 3 && closing !== undefined && closing !== this.shunned && random.oneIn(3)) root[closing] = false;
    if (Object.keys(definitions).length > 0) root[container] = definitions;
    return Object.assign(root, { $schema: DIALECTS.get(this.dialect)?.uri });
  }

  /** A copy of a schema from this maker, with one thing changed. */
  edit(original: Schema): Schema {
    const { random } = this;
    const subschemas: Schema[] = [];
    const root = this.copy(original, subschemas) as Schema;
    const target = random.pick(subschemas);
    const site = this.sites.get(target) as Site;
    const keyword = random.pick(Object.keys(target).filter((key) => !/^(\$(?!ref)|definitions)/.test(key)));
    const value = target[keyword];
    const row = [...GENERAL, ...this.rowsAt({ ...site, depth: 1 }, THEMES)].find(([name]) => name === keyword);
    const kind = keyword === undefined ? 0 : random.below(6);
    if (kind < 2) this.addKeyword(target, site);
    else if (kind === 2 || row === undefined) delete target[keyword];
    else if (kind === 3 || typeof value !== "object" || keyword === "const" || this.sites.has(value as object)) {
      target[keyword] = row[1](this.drawAt(site));
    } else this.editMembers(value as Schema, row[1](this.drawAt(site)));
    this.mend(target);
    return root;
  }

  /** Takes one entry from a list or a map, or adds one from another draw of the same keyword. */
  private editMembers(members: Schema | unknown[], donor: unknown): void {
    const keys = Object.keys(members);
    if (!Array.isArray(members)) {
      if (this.random.oneIn(2)) delete members[this.random.pick(keys)];
      else if (!Array.isArray(donor))
        Object.assign(members, Object.fromEntries(Object.entries(donor as Schema).slice(0, 1)));
    } else if (members.length > 1 && this.random.oneIn(2)) members.splice(this.random.below(keys.length), 1);
    else {
      const [added] = Array.isArray(donor) ? donor : [donor];
      if (!members.some((member) => JSON.stringify(member) === JSON.stringify(added))) members.push(added);
    }
  }

  private copy(value: unknown, subschemas: Schema[]): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.copy(item, subschemas));
    const copy: Schema = {};
    for (const [key, member] of Object.entries(value)) copy[key] = this.copy(member, subschemas);
    const site = this.sites.get(value);
    if (site !== undefined) {
      this.sites.set(copy, site);
      subschemas.push(copy);
    }
    return copy;
  }

  private subschema(site: Site): unknown {
    const { random } = this;
    if (this.rank > 0 && random.oneIn(12)) return random.oneIn(2);
    if (site.references.length === 0 || !random.oneIn(site.references.length > 1 ? 4 : 10)) return this.object(site);
    const schema = random.oneIn(4) ? this.object(site) : {};
    this.sites.set(schema, site);
    return Object.assign(schema, random.pick(site.references));
  }

  private object(site: Site): Schema {
    const schema: Schema = {};
    this.sites.set(schema, site);
    for (let count = 1 + this.random.below(site.depth > 0 ? 3 : 2); count > 0; count--) this.addKeyword(schema, site);
    this.mend(schema);
    return schema;
  }

  private addKeyword(schema: Schema, site: Site): void {
    const { random } = this;
    const rows = this.rowsAt(site, [random.oneIn(12) ? random.pick(THEMES) : site.theme]);
    const [name, draw] = random.pick(rows);
    schema[name] = draw(this.drawAt(site));
    for (const [other, drawOther] of rows) {
      if (COMPANIONS[name]?.includes(other) && !random.oneIn(4)) schema[other] ??= drawOther(this.drawAt(site));
    }
  }

  private rowsAt(site: Site, themes: Theme[]): KeywordRow[] {
    const themed = site.depth < 0 ? [] : themes.flatMap((theme) => THEMED[theme]);
    // High in a schema, a list of values would leave the other keywords nothing to decide.
    const isLeaf = site.depth < 0 || site.theme !== this.theme || this.random.oneIn(4);
    return [...(isLeaf ? GENERAL : []), ...themed, ...(site.depth > 0 ? COMBINATORS : [])].filter(
      ([name, , first = "draft-04", last = "2020-12"]) =>
        name !== this.shunned && DRAFT_NAMES.indexOf(first) <= this.rank && this.rank <= DRAFT_NAMES.indexOf(last),
    );
  }

  private drawAt(site: Site): Draw {
    const { random } = this;
    return {
      random,
      inPlace: () => this.subschema({ ...site, depth: site.depth - 1 }),
      nested: (theme = random.pick([site.theme, "number", "number", "string"])) => {
        const depth = theme === site.theme ? site.depth - 1 : Math.min(site.depth - 1, 0);
        return this.subschema({ ...site, theme, depth, references: site.nestedReferences });
      },
    };
  }

  /** In draft 4, an exclusive flag needs its bound. */
  private mend(schema: Schema): void {
    if (this.rank > 0) return;
    if ("exclusiveMinimum" in schema) schema.minimum ??= 1;
    if ("exclusiveMaximum" in schema) schema.maximum ??= 2;
  }
}

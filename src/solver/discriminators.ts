import { jsonKey } from "../json/equal.js";
import { type ExactValue, getOwn, isJsonObject } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Claims } from "./claims.js";
import type { Meter } from "./meter.js";
import type { Connective, Term, Terms } from "./terms.js";

/** A union's parts, by the values that each allows for one property. */
interface Index {
  readonly name: string;
  readonly byValue: Map<string, Term[]>;
  /** The parts that list no values for it. */
  readonly others: Term[];
}

/** Below this, trying each part costs less than an index. */
const WORTH_INDEXING = 6;

/** Narrows a union of objects to the parts that can hold, given the value of its discriminating property. */
export class Discriminators {
  readonly #indexes = new Map<Connective, Index | undefined>();

  constructor(
    private readonly terms: Terms,
    private readonly claims: Claims,
    private readonly meter: Meter,
  ) {}

  /** The parts that may hold for a value. */
  partsFor(union: Connective, value: ExactValue): readonly Term[] {
    const index = isJsonObject(value) ? this.#indexOf(union) : undefined;
    const tag = index && isJsonObject(value) ? getOwn(value, index.name) : undefined;
    return index === undefined || tag === undefined ? union.parts : select(index, [tag]);
  }

  /** The parts that may hold beside some atoms. */
  partsBeside(union: Connective, atoms: readonly Term[]): readonly Term[] {
    const index = this.#indexOf(union);
    if (index === undefined) return union.parts;
    let isPresent = false;
    let tags: readonly ExactValue[] | undefined;
    for (const term of atoms) {
      const atom = this.terms.formula(term);
      if (term < 0) continue;
      let schema = atom.kind === "members" ? atom.node.properties?.get(index.name) : undefined;
      if (atom.kind === "required" && atom.names.has(index.name)) isPresent = true;
      if (atom.kind === "member" && atom.name === index.name) {
        isPresent = true;
        if (atom.claim > 0) schema = this.claims.subject(atom.claim);
      }
      const listed = schema && listedValues(schema);
      if (listed !== undefined && listed.length < (tags?.length ?? Number.POSITIVE_INFINITY)) tags = listed;
    }
    return isPresent && tags !== undefined ? select(index, tags) : union.parts;
  }

  #indexOf(union: Connective): Index | undefined {
    if (union.parts.length < WORTH_INDEXING) return undefined;
    if (!this.#indexes.has(union)) this.#indexes.set(union, this.#build(union.parts));
    return this.#indexes.get(union);
  }

  /** Picks the property that leaves the fewest parts to try: the fewest that share a value or list none. */
  #build(parts: readonly Term[]): Index | undefined {
    const tables = new Map<string, { byValue: Map<string, Term[]>; tagged: Set<Term>; widest: number }>();
    for (const part of parts) {
      for (const [name, values] of this.#tagsOf(part)) {
        const table = tables.get(name) ?? { byValue: new Map<string, Term[]>(), tagged: new Set<Term>(), widest: 0 };
        tables.set(name, table);
        table.tagged.add(part);
        this.meter.spend(values.length);
        for (const key of new Set(values.map(jsonKey))) {
          const sharing = table.byValue.get(key) ?? [];
          table.widest = Math.max(table.widest, sharing.push(part));
          table.byValue.set(key, sharing);
        }
      }
    }
    const [best] = [...tables].sort(([, a], [, b]) => a.widest - a.tagged.size - (b.widest - b.tagged.size));
    if (best === undefined) return undefined;
    const [name, { byValue, tagged }] = best;
    return { name, byValue, others: parts.filter((part) => !tagged.has(part)) };
  }

  /** The properties that a term limits to listed values. */
  #tagsOf(term: Term): Map<string, readonly ExactValue[]> {
    const tags = new Map<string, readonly ExactValue[]>();
    const conjuncts = new Set([term]);
    for (const conjunct of conjuncts) {
      const formula = this.terms.formula(conjunct);
      if (conjunct > 0 && formula.kind === "all") for (const part of formula.parts) conjuncts.add(part);
      if (conjunct < 0 || formula.kind !== "members") continue;
      this.meter.spend(1 + ((formula.node.properties?.size ?? 0) >> 2));
      for (const [name, schema] of formula.node.properties ?? []) {
        const listed = listedValues(schema);
        if (listed && listed.length < (tags.get(name)?.length ?? Number.POSITIVE_INFINITY)) tags.set(name, listed);
      }
    }
    return tags;
  }
}

function select(index: Index, tags: readonly ExactValue[]): Term[] {
  return [...new Set(tags.flatMap((tag) => index.byValue.get(jsonKey(tag)) ?? [])), ...index.others];
}

/** A list that holds every value that the schema accepts, where one is plain to see. */
function listedValues(node: SchemaNode): readonly ExactValue[] | undefined {
  const next = node.ref ?? node.allOf?.[0];
  return node.values ?? (next && listedValues(next));
}

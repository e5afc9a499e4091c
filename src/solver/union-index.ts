import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import { opened, type SchemaNode } from "../schema/node.js";
import type { Meter } from "./meter.js";
import type { Formula, Term, Terms } from "./terms.js";

/** A union's parts, filed by the values that each allows for one property, its `tag`, or else by a name that each requires. */
export interface UnionIndex {
  readonly tag: string | undefined;
  /** By the `jsonKey` of the value or the name. */
  readonly filed: Map<string, Term[]>;
  /** The parts that could not be filed, and must always be tried. */
  readonly others: readonly Term[];
  /** The most parts that one look-up leaves to try. */
  readonly load: number;
}

/** A tag that leaves no more parts than this to try is good enough. */
const LIGHT_LOAD = 16;

export function indexUnion(parts: readonly Term[], terms: Terms, meter: Meter): UnionIndex | undefined {
  const atoms = new Map(parts.map((part) => [part, conjunctsOf(part, terms, meter)]));
  const byTag = indexByTag(atoms, meter);
  const load = byTag?.load ?? parts.length;
  const byName = load > LIGHT_LOAD ? indexByName(atoms, meter) : undefined;
  return byName !== undefined && 2 * byName.load < load ? byName : byTag;
}

/** A list that holds every value that the schema accepts, where one is plain to see. */
export function listedValues(schema: SchemaNode): readonly ExactValue[] | undefined {
  const node = opened(schema);
  const next = node.ref ?? node.allOf?.[0];
  return node.values ?? (next && listedValues(next));
}

/** What holds wherever the term does. */
function conjunctsOf(term: Term, terms: Terms, meter: Meter): Formula[] {
  const conjuncts = new Set([term]);
  const formulas: Formula[] = [];
  for (const conjunct of conjuncts) {
    const formula = terms.formula(conjunct);
    if (conjunct < 0) continue;
    if (formula.kind === "all") for (const part of formula.parts) conjuncts.add(part);
    else formulas.push(formula);
  }
  meter.spend(conjuncts.size);
  return formulas;
}

/** Picks the property that leaves the fewest parts to try. */
function indexByTag(parts: ReadonlyMap<Term, Formula[]>, meter: Meter): UnionIndex | undefined {
  const tables = new Map<string, Table>();
  for (const [part, atoms] of parts) {
    for (const [name, values] of tagsOf(atoms, meter)) {
      const table = tables.get(name) ?? new Table();
      tables.set(name, table);
      meter.spend(values.length);
      table.file(part, values);
    }
  }
  const [best] = [...tables].sort(([, a], [, b]) => b.gain - a.gain);
  return best?.[1].toIndex(best[0], parts);
}

/** The properties that some atoms limit to listed values. */
function tagsOf(atoms: readonly Formula[], meter: Meter): Map<string, readonly ExactValue[]> {
  const tags = new Map<string, readonly ExactValue[]>();
  for (const atom of atoms) {
    if (atom.kind !== "members") continue;
    meter.spend((atom.node.properties?.size ?? 0) >> 2);
    for (const [name, schema] of atom.node.properties ?? []) {
      const listed = listedValues(schema);
      if (listed && listed.length < (tags.get(name)?.length ?? Infinity)) tags.set(name, listed);
    }
  }
  return tags;
}

/** Files each part under the rarest name that it requires. */
function indexByName(parts: ReadonlyMap<Term, Formula[]>, meter: Meter): UnionIndex {
  const namesIn = (atoms: Formula[]): string[] =>
    atoms.flatMap((atom) => (atom.kind === "required" ? [...atom.names] : []));
  const counts = new Map<string, number>();
  for (const name of [...parts.values()].flatMap(namesIn)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const table = new Table();
  for (const [part, atoms] of parts) {
    const names = namesIn(atoms).sort((a, b) => (counts.get(a) as number) - (counts.get(b) as number));
    meter.spend(2 * names.length);
    if (names.length > 0) table.file(part, names.slice(0, 1));
  }
  return table.toIndex(undefined, parts);
}

class Table {
  readonly #filed = new Map<string, Term[]>();
  readonly #parts = new Set<Term>();
  #widest = 0;

  /** The parts that a look-up is sure to spare. */
  get gain(): number {
    return this.#parts.size - this.#widest;
  }

  file(part: Term, values: readonly ExactValue[]): void {
    this.#parts.add(part);
    for (const key of new Set(values.map(jsonKey))) {
      const sharing = this.#filed.get(key) ?? [];
      this.#widest = Math.max(this.#widest, sharing.push(part));
      this.#filed.set(key, sharing);
    }
  }

  toIndex(tag: string | undefined, parts: ReadonlyMap<Term, unknown>): UnionIndex {
    const others = [...parts.keys()].filter((part) => !this.#parts.has(part));
    return { tag, filed: this.#filed, others, load: parts.size - this.gain };
  }
}

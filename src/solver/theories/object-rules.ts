import { gather } from "../../collections/groups.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Claim, Goal } from "../claims.js";
import type { Context, Inquiry } from "../context.js";
import type { Term } from "../terms.js";

/** A member that must exist, though its name is open. */
export interface Demand {
  readonly name: Goal;
  readonly claim: Claim;
}

/** A claim on the values of the undeclared names that meet `when`. */
interface Rule {
  readonly when: Goal;
  readonly claim: Claim;
}

/** Undeclared names that every rule and demand treats alike, and one of them. */
export interface Region {
  readonly names: Goal;
  readonly example: string;
}

/** What a conjunction of object atoms asks of names and members. */
export class ObjectRules {
  readonly required: ReadonlySet<string>[] = [];
  /** The members that must exist by name, with the claims on them beyond the general rules. */
  readonly named = new Map<string, Goal>();
  readonly demands: Demand[] = [];
  readonly #nodes: SchemaNode[] = [];
  readonly #absent = new Set<string>();
  readonly #names: Claim[] = [];

  constructor(
    atoms: readonly Term[],
    private readonly context: Context,
  ) {
    for (const term of atoms) {
      const atom = context.terms.formula(term);
      if (atom.kind === "members") this.#nodes.push(atom.node);
      else if (atom.kind === "member") this.named.set(atom.name, [...(this.named.get(atom.name) ?? []), atom.claim]);
      else if (atom.kind === "some") this.demands.push(atom);
      else if (atom.kind === "required" && term > 0) this.required.push(atom.names);
      else if (atom.kind === "required") for (const name of atom.names) this.#absent.add(name);
      else if (atom.kind === "names" && term > 0) this.#names.push(atom.claim);
      else if (atom.kind === "names") this.demands.push({ name: [-atom.claim], claim: context.claims.anything });
    }
  }

  /** Whether some name must be both there and not. */
  get isContradictory(): boolean {
    return [...this.#absent].some((name) => this.named.has(name) || this.required.some((names) => names.has(name)));
  }

  /** The goal for the value of a member. It is an empty one where the name is not allowed. */
  goalFor(name: string, extra: Goal): Goal {
    const { claims, evaluator, meter } = this.context;
    meter.spend(1 + this.#nodes.length);
    if (this.#absent.has(name) || !evaluator.meetsAll(this.#names, name)) return [-claims.anything];
    const goal = [...extra];
    for (const node of this.#nodes) for (const schema of evaluator.schemasFor(node, name)) goal.push(claims.of(schema));
    return goal;
  }

  /** The names that some `properties` lists. */
  declared(): Set<string> {
    const names = new Set<string>();
    for (const node of this.#nodes) for (const name of node.properties?.keys() ?? []) names.add(name);
    this.context.meter.spend(names.size);
    return names;
  }

  isUndeclared(name: string): boolean {
    return !this.#absent.has(name) && !this.#nodes.some((node) => node.properties?.has(name));
  }

  /**
   * The regions where an undeclared name that is not `taken` can meet a demand. They are found by example: ask for a
   * name, see what the rules make of it, and rule out all names that fare the same for the same reason.
   */
  *regions(demand: Demand, taken: ReadonlyMap<string, unknown>, inquiry: Inquiry): Generator<Region> {
    const { claims, evaluator } = this.context;
    const open = [claims.string, ...this.#names, ...demand.name];
    for (let name = inquiry.find(open); typeof name === "string"; name = inquiry.find(open)) {
      if (taken.has(name) || !this.isUndeclared(name)) {
        const known = [...this.declared(), ...this.#absent, ...taken.keys()];
        this.context.meter.spend(4 * known.length);
        open.push(-claims.among(known));
        continue;
      }
      const example = name;
      const fits = (rules: readonly Rule[]): boolean =>
        inquiry.isPossible([demand.claim, ...rules.map(({ claim }) => claim)]);
      const rules = this.#rules().filter(({ when }) => evaluator.meetsAll(when, example));
      if (fits(rules)) {
        const tests = [...gather(this.#rules(), ({ when }) => when), ...gather(this.demands, (each) => each.name)];
        const alike = [...new Set(tests.map((test) => (evaluator.meets(test, example) ? test : -test)))];
        yield { names: [...open, ...alike], example };
        open.push(-claims.all(alike));
      } else {
        const without = (kept: Rule[], rule: Rule): Rule[] => kept.filter((other) => other !== rule);
        const guilty = rules.reduce((kept, rule) => (fits(without(kept, rule)) ? kept : without(kept, rule)), rules);
        open.push(-claims.all(gather(guilty, ({ when }) => when)));
      }
    }
  }

  #rules(): Rule[] {
    const { claims, meter } = this.context;
    return gather(this.#nodes, ({ patternProperties, additionalProperties }) => {
      meter.spend(2 + 2 * (patternProperties?.size ?? 0));
      const rules = [...(patternProperties ?? [])].map(
        ([pattern, schema]): Rule => ({ when: [claims.matching(pattern, schema)], claim: claims.of(schema) }),
      );
      if (additionalProperties === undefined) return rules;
      return [...rules, { when: rules.map(({ when }) => -(when[0] as Claim)), claim: claims.of(additionalProperties) }];
    });
  }
}

import { type ExactObject, setOwn } from "../../json/value.js";
import type { Goal } from "../claims.js";
import { Inquiry, type Theory } from "../context.js";
import { EMPTY, found, MAX_WITNESS_SIZE, TOO_LARGE, unknown } from "../outcome.js";
import { type Demand, ObjectRules } from "./object-rules.js";
import { Pool } from "./pool.js";
import { sizeRange } from "./size.js";

/** An object is its required members, a member for each demand, and as many more as `minProperties` asks. */
export const solveObject: Theory = (atoms, context) => {
  const { min, max, origin } = sizeRange(atoms, context.terms);
  const rules = new ObjectRules(atoms, context);
  const inquiry = new Inquiry(context);
  if (min > max || rules.isContradictory) return EMPTY;
  // A member that a negation asks for is the likeliest to be impossible, so it goes before the required ones.
  for (const [name, extra] of rules.named) if (inquiry.isProvedEmpty(rules.goalFor(name, extra))) return EMPTY;

  const members = new Members(rules, inquiry, max);
  const { goals } = members;
  if (goals.size > max) return EMPTY;
  for (const [name, extra] of goals) if (inquiry.isProvedEmpty(rules.goalFor(name, extra))) return EMPTY;
  if (rules.demands.length > 1 && !rules.demands.every((demand) => new Members(rules, inquiry, max).meet([demand]))) {
    return inquiry.failure();
  }
  if (!members.meet(rules.demands)) return inquiry.failure();
  if (min > MAX_WITNESS_SIZE) return unknown(origin, TOO_LARGE);
  if (!members.padTo(min)) return inquiry.failure();

  const object: ExactObject = {};
  for (const [name, extra] of goals) {
    const value = inquiry.find(rules.goalFor(name, extra));
    if (value === undefined) return inquiry.failure();
    setOwn(object, name, value);
  }
  return found(object);
};

/** The members chosen so far. */
class Members {
  /** Each name with the claims on its value beyond the general rules. */
  readonly goals = new Map<string, Goal>();

  constructor(
    private readonly rules: ObjectRules,
    private readonly inquiry: Inquiry,
    private readonly max: number,
  ) {
    for (const names of rules.required) for (const name of names) this.goals.set(name, []);
    for (const [name, extra] of rules.named) this.goals.set(name, extra);
    inquiry.context.meter.spend(this.goals.size);
  }

  /** Gives each demand a member, new or shared, and backtracks where a later one cannot be met. */
  meet([demand, ...later]: readonly Demand[]): boolean {
    if (demand === undefined) return true;
    const { meter } = this.inquiry.context;
    for (const name of this.#namesFor(demand)) {
      const before = this.goals.get(name);
      if (!this.#add(name, [...(before ?? []), demand.claim])) continue;
      meter.spend(later.length >> 3);
      meter.descend();
      const isMet = this.meet(later);
      meter.ascend();
      if (isMet) return true;
      if (before === undefined) this.goals.delete(name);
      else this.goals.set(name, before);
    }
    return false;
  }

  /** Which names can have a value does not depend on how demands were met, so a failure here is final. */
  padTo(min: number): boolean {
    const { goals, rules, inquiry } = this;
    if (goals.size >= min) return true;
    for (const name of rules.declared()) if (!goals.has(name) && this.#add(name, []) && goals.size >= min) return true;
    for (const { names } of rules.regions({ name: [], claim: inquiry.context.claims.anything }, goals, inquiry)) {
      const pool = new Pool(names, inquiry);
      for (let index = 0; pool.has(index); index++) {
        const name = pool.values[index] as string;
        if (!goals.has(name) && rules.isUndeclared(name) && this.#add(name, []) && goals.size >= min) return true;
      }
    }
    return false;
  }

  #add(name: string, extra: Goal): boolean {
    const isPossible = this.inquiry.isPossible(this.rules.goalFor(name, extra));
    if (isPossible) this.goals.set(name, extra);
    return isPossible;
  }

  *#namesFor(demand: Demand): Generator<string> {
    const { goals, rules, inquiry } = this;
    const fits = (name: string): boolean => inquiry.context.evaluator.meetsAll(demand.name, name);
    for (const name of [...goals.keys()]) if (fits(name)) yield name;
    if (goals.size >= this.max) return;
    for (const name of rules.declared()) if (!goals.has(name) && fits(name)) yield name;
    for (const { example } of rules.regions(demand, goals, inquiry)) yield example;
  }
}

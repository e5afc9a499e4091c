import { appendExcerpt } from "../../json/excerpt.js";
import type { Segment } from "../../json/pointer.js";
import { NO_TYPE } from "../../schema/types.js";
import type { Check } from "../checks/check.js";
import { evaluate, hasMember, holds, type Members, type Reporter, typeOfJson, unionHolds } from "../evaluate.js";
import type { Diagnosis, Issue } from "../issue.js";
import type { Pass } from "../pass.js";
import { isRewritten, type Plan } from "../plan.js";
import type { Stop } from "../stop.js";
import type { Union } from "../union.js";
import { amount, mustBeOfType, preview } from "../wording.js";

/** Past so many, plans that were explained at a path are noted, since many ways can lead to one. */
const FREE_VISITS = 32;

/** Puts what the evaluator reports into words. It descends only into what is rejected, or where validation stopped. */
export class Explanation implements Reporter, Diagnosis {
  readonly issues: Issue[] = [];
  readonly formats: string[] = [];
  missedNullable = false;
  faults = 0;
  #path = "";
  /** Where the issues start that the plan being explained has added. */
  #first = 0;
  #visits = 0;
  #seen: Set<string> | undefined = undefined;

  constructor(
    private readonly pass: Pass,
    private readonly maxIssues: number,
    private stop: Stop | undefined,
  ) {}

  applies(plan: Plan, value: unknown, segment?: Segment): boolean {
    // Testing first would walk the surroundings of a fault once for each level above it.
    if (value === this.stop?.container && this.#visits < FREE_VISITS) return this.#explore(plan, value, segment);
    return holds(plan, value, this.pass) || this.rejected(plan, value, segment);
  }

  resume(plan: Plan, container: object): string | number {
    const { stop } = this;
    if (stop?.container !== container || stop.plan !== plan) return 0;
    this.stop = stop.inner;
    return stop.at;
  }

  rejected(plan: Plan, value: unknown, segment?: Segment): boolean {
    this.faults++;
    return this.#explore(plan, value, segment);
  }

  #explore(plan: Plan, value: unknown, segment: Segment | undefined): boolean {
    const path = this.#path;
    const first = this.#first;
    if (segment !== undefined) this.#path = appendExcerpt(path, segment);
    this.#first = this.issues.length;
    const goesOn = this.#isExplained(plan) || evaluate(plan.prepare(), value, this.pass, undefined, this);
    this.#path = path;
    this.#first = first;
    return goesOn;
  }

  wrongType({ types, node: { keyword, source } }: Plan, value: unknown): boolean {
    if (value === null && (source?.nullable ?? source?.["x-nullable"]) === true) this.missedNullable = true;
    if (types !== NO_TYPE) return this.report("type", mustBeOfType(types, value));
    const isMember = /properties$/i.test(keyword ?? "");
    return this.report(keyword ?? "false", `${isMember ? "This property" : "A value"} is not allowed here.`);
  }

  failed(check: Check, value: unknown): boolean {
    if (check.format !== undefined) this.formats.push(check.format);
    return this.report(check.keyword, check.message(value as never, this.pass));
  }

  missing(object: Members, names: Iterable<string>, beside?: string): boolean {
    const [code, reason] =
      beside === undefined ? ["required", ""] : ["dependentRequired", ` beside ${preview(beside)}`];
    const { issues } = this;
    const before = issues.length;
    for (const name of names) {
      if (!hasMember(object, name) && !this.report(code, `${preview(name)} is required${reason}.`, name)) break;
    }
    // What an object lacks is listed before what is wrong with its members.
    if (beside === undefined && before > this.#first) issues.splice(this.#first, 0, ...issues.splice(before));
    return issues.length < this.maxIssues;
  }

  wrongName(name: string): boolean {
    return this.report("propertyNames", "This name is not allowed for a property here.", name);
  }

  wrongCount({ contains, node: { minContains = 1, maxContains = 0 } }: Plan, items: readonly unknown[]): boolean {
    const count = items.filter((item) => holds(contains as Plan, item, this.pass)).length;
    const wanted = count < minContains ? amount("least", minContains, "item") : amount("most", maxContains, "item");
    return this.report("contains", `Must have ${wanted} of the kind that "contains" describes, and has ${count}.`);
  }

  branches(plan: Plan, union: Union<Plan>, value: unknown): boolean {
    const candidates = union.candidates(value, typeOfJson(value));
    if (candidates.length === 1 && !isRewritten(plan.node)) return this.applies(candidates[0] as Plan, value);
    if (unionHolds(union, value, this.pass)) return true;
    const verdict = plan.program.toolkit.unions.judge(plan, union, value, this.pass);
    return "code" in verdict ? this.report(verdict.code, verdict.message, verdict.key) : this.rejected(verdict, value);
  }

  excluded(): boolean {
    return this.report("not", 'Must not fit the schema under "not".');
  }

  /** An issue of the value that is being explained, or of its member `key`. Says whether there is room for more. */
  report(code: string, message: string, key?: string): boolean {
    const { issues } = this;
    const path = key === undefined ? this.#path : appendExcerpt(this.#path, key);
    this.faults++;
    if (issues.length < this.maxIssues && this.#isNew(path, message)) issues.push({ path, code, message });
    return issues.length < this.maxIssues;
  }

  #isNew(path: string, message: string): boolean {
    const { issues } = this;
    if (this.#seen === undefined && issues.length < FREE_VISITS)
      return !issues.some((issue) => issue.path === path && issue.message === message);
    return this.#note(`${message}\n${path}`);
  }

  #isExplained(plan: Plan): boolean {
    return ++this.#visits > FREE_VISITS && !this.#note(`${plan.node.id}${this.#path}`);
  }

  /** Says whether it is the first time. */
  #note(what: string): boolean {
    this.#seen ??= new Set(this.issues.map(({ path, message }) => `${message}\n${path}`));
    return this.#seen.size < this.#seen.add(what).size;
  }
}

import { appendExcerpt } from "../../json/excerpt.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE, typeOf } from "../../schema/types.js";
import type { Check } from "../checks/check.js";
import { checksOf } from "../checks/index.js";
import type { Issue } from "../issue.js";
import type { Program } from "../program.js";
import { amount, mustBeOfType } from "../wording.js";
import { explainMembers } from "./members.js";
import { explainUnion, isRewritten } from "./unions.js";

export interface ExplainOptions {
  /** What to add to the message for a string that misses a format. */
  readonly formatAdvice?: (format: string) => string;
}

/** Collects the issues of one value. The compiled testers decide, and it descends only into what they reject. */
export class Explanation {
  readonly issues: Issue[] = [];
  /** The formats that some string missed. */
  readonly formats: string[] = [];
  /** The nodes and issues met at each path. It is kept from the first node that can lead to one of them twice. */
  #seen: Set<string> | undefined;

  constructor(
    private readonly program: Program,
    private readonly maxIssues: number,
    private readonly options: ExplainOptions,
  ) {}

  get isFull(): boolean {
    return this.issues.length >= this.maxIssues;
  }

  holds(node: SchemaNode, value: JsonValue): boolean {
    return this.program.tester(node).test(value);
  }

  report(path: string, code: string, message: string): void {
    if (!this.isFull && this.#isNew(message, path)) this.issues.push({ path, code, message });
  }

  /** For a value that `node` rejects. */
  explain(node: SchemaNode, value: JsonValue, path: string): void {
    if (this.isFull || !this.#isNew(node.id, path)) return;
    const hasParts = (node.ref ?? node.allOf ?? node.anyOf ?? node.oneOf ?? node.if ?? node.not) !== undefined;
    if (hasParts || node.patternProperties || node.dependentSchemas || node.dependentRequired) this.#seen ??= new Set();
    if (node.types === NO_TYPE) {
      const isMember = /properties$/i.test(node.keyword ?? "");
      this.report(path, node.keyword ?? "false", `${isMember ? "This property" : "A value"} is not allowed here.`);
    } else if (!(node.types & typeOf(value))) {
      this.report(path, "type", mustBeOfType(node.types, value));
    } else {
      this.#checks(node, value, path);
      if (Array.isArray(value)) this.#items(node, value, path);
      else if (isJsonObject(value)) explainMembers(this, node, value, path);
      if (hasParts) this.#inPlace(node, value, path);
    }
  }

  /** Says whether it holds. */
  visit(node: SchemaNode | undefined, value: JsonValue, path: string): boolean {
    if (node === undefined || this.isFull || this.holds(node, value)) return true;
    this.explain(node, value, path);
    return false;
  }

  #checks(node: SchemaNode, value: JsonValue, path: string): void {
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    for (const check of checksOf(node) as Check<JsonValue>[]) {
      if ((check.type ?? type) !== type || check.test(value)) continue;
      if (check.keyword === "format") this.formats.push(node.format as string);
      const advice = check.keyword === "format" ? this.options.formatAdvice?.(node.format as string) : undefined;
      this.report(path, check.keyword, check.message(value) + (advice === undefined ? "" : ` ${advice}`));
    }
  }

  #items(node: SchemaNode, items: JsonValue[], path: string): void {
    const prefix = node.prefixItems?.slice(0, items.length) ?? [];
    for (const [index, schema] of prefix.entries())
      this.visit(schema, items[index] as JsonValue, appendExcerpt(path, index));
    const tester = node.items && this.program.tester(node.items);
    for (let index = prefix.length; tester && index < items.length && !this.isFull; index++) {
      const item = items[index] as JsonValue;
      if (!tester.test(item)) this.explain(node.items as SchemaNode, item, appendExcerpt(path, index));
    }
    const { contains, minContains = 1, maxContains = Number.POSITIVE_INFINITY } = node;
    if (contains === undefined) return;
    const count = items.filter((item) => this.holds(contains, item)).length;
    if (count >= minContains && count <= maxContains) return;
    const wanted = count < minContains ? amount("least", minContains, "item") : amount("most", maxContains, "item");
    this.report(path, "contains", `Must have ${wanted} of the kind that "contains" describes, and has ${count}.`);
  }

  #inPlace(node: SchemaNode, value: JsonValue, path: string): void {
    const parts = node.allOf ?? [];
    const isLast = (part: SchemaNode): boolean => node.unevaluated !== undefined && isRewritten(part);
    const held = [node.ref, ...parts.filter((part) => !isLast(part))].map((part) => this.visit(part, value, path));
    if (node.anyOf) held.push(explainUnion(this, node, "anyOf", value, path));
    if (node.oneOf) held.push(explainUnion(this, node, "oneOf", value, path));
    if (node.if) held.push(this.visit(this.holds(node.if, value) ? node.ifTrue : node.ifFalse, value, path));
    if (node.not && this.holds(node.not, value)) this.report(path, "not", 'Must not fit the schema under "not".');
    // All that a failed branch declares is unevaluated, which is true and no help.
    if (!held.includes(false)) for (const part of parts.filter(isLast)) this.visit(part, value, path);
  }

  #isNew(what: string | number, path: string): boolean {
    return this.#seen === undefined || this.#seen.size < this.#seen.add(what + path).size;
  }
}

import { patternMatcher } from "../../automata/index.js";
import type { Segment } from "../../json/pointer.js";
import type { JsonObject, JsonValue } from "../../json/value.js";
import { RESULT_LIMITS } from "../../runtime/route.js";
import { inPlaceChildren, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, ARRAY, NO_TYPE, OBJECT } from "../../schema/types.js";
import { oncePer } from "../../validate/once.js";
import { Validator } from "../../validate/validator.js";

type Container = JsonObject | JsonValue[];

const validatorOf = oncePer((node: SchemaNode) => new Validator(node));
const accepts = (node: SchemaNode, value: JsonValue): boolean => validatorOf(node).test(value, RESULT_LIMITS);

/** A member that its schema lets through without naming it, by a pattern or as an entry of a map. */
export interface UndeclaredKey {
  path: Segment[];
  value: JsonValue;
}

/** The subschemas that apply to one value, whatever it is, and what was worked out from them so far. */
interface View {
  nodes: SchemaNode[];
  /** Those with parts that apply to some values only. */
  branching: SchemaNode[];
  members: Map<string, View>;
  items: View[];
  prefixLength: number;
}

export class UndeclaredKeys {
  private readonly views = new Map<string, View>();
  private readonly matchers = new Map<string, (text: string) => boolean>();
  private readonly root: View;
  private readonly isClosed: boolean;

  constructor(schema: SchemaNode) {
    this.root = this.viewOf([schema]);
    this.isClosed = isClosedThroughout(schema);
  }

  /** The outermost undeclared keys of a value that the schema accepts. */
  find(value: JsonValue): UndeclaredKey[] {
    const found: UndeclaredKey[] = [];
    if (!this.isClosed && isContainer(value)) this.walk(value, this.root, [], found);
    return found;
  }

  private walk(value: Container, general: View, path: Segment[], found: UndeclaredKey[]): void {
    const view = general.branching.length === 0 ? general : this.narrow(general, value);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item = value[index] as JsonValue;
        if (!isContainer(item)) continue;
        path.push(index);
        this.walk(item, this.item(view, Math.min(index, view.prefixLength)), path, found);
        path.pop();
      }
      return;
    }
    for (const key in value) {
      const member = value[key] as JsonValue;
      const inner = view.members.get(key) ?? this.member(view, key);
      if (inner === undefined) found.push({ path: [...path, key], value: member });
      else if (isContainer(member)) {
        path.push(key);
        this.walk(member, inner, path, found);
        path.pop();
      }
    }
  }

  /** Adds the branches that this value takes: a name that only another branch declares is undeclared here. */
  private narrow(view: View, value: Container): View {
    const nodes = new Set(view.nodes);
    for (const node of nodes) {
      const condition = node.if && (accepts(node.if, value) ? [node.if, node.ifTrue] : [node.ifFalse]);
      for (const applied of [node.ref, ...(node.allOf ?? []), ...(condition ?? [])]) if (applied) nodes.add(applied);
      for (const branch of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) {
        if (accepts(branch, value)) nodes.add(branch);
      }
      for (const [name, dependent] of node.dependentSchemas ?? []) if (Object.hasOwn(value, name)) nodes.add(dependent);
    }
    return this.viewOf([...nodes]);
  }

  private member(view: View, key: string): View | undefined {
    const nodes = view.nodes.flatMap(({ properties, patternProperties, additionalProperties: rest }) => {
      const matched = [...(patternProperties ?? [])].filter(([pattern]) => this.matches(pattern, key));
      const named = [properties?.get(key), ...matched.map(([, node]) => node)].filter((node) => node !== undefined);
      return named.length === 0 && rest !== undefined && describesEntries(rest) ? [rest] : named;
    });
    if (nodes.length === 0) return undefined;
    const inner = this.viewOf(nodes);
    // The keys of a map are without number, so only a schema's own names are remembered.
    if (view.nodes.some(({ properties }) => properties?.has(key))) view.members.set(key, inner);
    return inner;
  }

  private item(view: View, index: number): View {
    view.items[index] ??= this.viewOf(view.nodes.flatMap((node) => node.prefixItems?.[index] ?? node.items ?? []));
    return view.items[index];
  }

  private viewOf(roots: SchemaNode[]): View {
    const key = roots.map(({ id }) => id).join();
    let view = this.views.get(key);
    if (view === undefined) {
      const all = new Set(roots);
      for (const node of all) for (const part of [node.ref, ...(node.allOf ?? [])]) if (part) all.add(part);
      const nodes = [...all];
      const branching = nodes.filter((node) => node.anyOf ?? node.oneOf ?? node.if ?? node.dependentSchemas);
      const prefixLength = Math.max(0, ...nodes.map((node) => node.prefixItems?.length ?? 0));
      view = { nodes, branching, members: new Map(), items: [], prefixLength };
      this.views.set(key, view);
    }
    return view;
  }

  private matches(pattern: string, key: string): boolean {
    const matcher = this.matchers.get(pattern) ?? patternMatcher(pattern);
    this.matchers.set(pattern, matcher);
    return matcher(key);
  }
}

export function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

/** A quick, cautious test for a schema that leaves no room for an undeclared key at any depth. */
function isClosedThroughout(schema: SchemaNode): boolean {
  return [...reachableNodes(schema)].every(
    ({ types, values, ref, items, additionalProperties }) =>
      ref !== undefined ||
      values?.every((value) => !isContainer(value)) ||
      ((!(types & OBJECT) || additionalProperties?.types === NO_TYPE) && (!(types & ARRAY) || items !== undefined)),
  );
}

/** `additionalProperties: true` or `{}` declares nothing. */
function describesEntries(node: SchemaNode): boolean {
  return node.types !== ANY_TYPE || node.values !== undefined || inPlaceChildren(node).length > 0;
}

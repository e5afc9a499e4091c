import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import { derive, FIELDS, type Field, type Place, type SchemaNode } from "./node.js";
import { ANY_TYPE } from "./types.js";

/** A node without its identity: what it asserts by itself, and its subschemas, each under a numbered role. */
export interface Outline {
  readonly label: string;
  readonly roles: number[];
  readonly children: SchemaNode[];
}

const KINDS = Object.values(FIELDS);
const ROLES = new Map(Object.keys(FIELDS).map((field, role) => [field, role]));
const [REF, ALL_OF, ANY_OF, ONE_OF] = ["ref", "allOf", "anyOf", "oneOf"].map((field) => ROLES.get(field));

/** Every node has the same keys in the same order, so a field's role is found by counting. `types` is the label's start. */
const ROLE_AT = Object.keys(derive({} as Place)).map((field) => (field === "types" ? undefined : ROLES.get(field)));
const TYPE_LABELS = Array.from({ length: ANY_TYPE + 1 }, (_, types) => (types === ANY_TYPE ? "" : `t${types}`));

/** Whether an outline does no more than pass on to its one child, as a bare `$ref` does. */
export function isAlias({ label, roles }: Outline): boolean {
  return label === "" && roles.length === 1 && [ALL_OF, ANY_OF, ONE_OF].includes(roles[0]);
}

/** Outlines nodes. Names are numbered as they are met, so outlines compare only within one outliner. */
export class Outliner {
  readonly #numbers = new Map<string, number>();

  outline(node: SchemaNode): Outline {
    const outline = { label: TYPE_LABELS[node.types] as string, roles: [], children: [] };
    let index = 0;
    for (const field in node) {
      const content = node[field as Field];
      const role = ROLE_AT[index++];
      if (content !== undefined && role !== undefined) outline.label += this.#add(outline, role, content);
    }
    return outline;
  }

  /** Adds a field's subschemas to the outline, and gives its part of the label. */
  #add({ roles, children }: Outline, role: number, content: unknown): string {
    const kind = KINDS[role];
    switch (kind as NonNullable<typeof kind>) {
      case "note":
        return "";
      case "schema":
        roles.push(role === REF ? (ALL_OF as number) : role);
        children.push(content as SchemaNode);
        return "";
      case "branches":
      case "positions":
      case "schemas by name":
        (content as Map<string | number, SchemaNode>).forEach((child, key) => {
          roles.push(
            role + KINDS.length * (kind === "branches" ? 0 : typeof key === "string" ? this.#number(key) : key),
          );
          children.push(child);
        });
        // An empty union has no children to tell it from an absent one, yet accepts nothing.
        return kind === "branches" && role !== ALL_OF && (content as SchemaNode[]).length === 0 ? " never" : "";
      case "least count":
        return content === 0 ? "" : ` ${role}=${content}`;
      case "scalar":
        return ` ${role}=${typeof content === "string" ? this.#number(content) : content}`;
      case "values":
        return ` ${role}=${sorted((content as ExactValue[]).map((value) => this.#valueNumber(value)))}`;
      case "names":
        return ` ${role}=${this.#set(content as string[])}`;
      case "names by name":
        return ` ${role}=${this.#set([...(content as Map<string, string[]>)].map(([name, names]) => `${this.#set(names)}:${name}`))}`;
    }
  }

  #set(texts: readonly string[]): string {
    return sorted(texts.map((text) => this.#number(text)));
  }

  #valueNumber(value: ExactValue): number {
    return typeof value === "string" ? this.#number(value) : -1 - this.#number(jsonKey(value));
  }

  #number(text: string): number {
    let number = this.#numbers.get(text);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(text, number);
    }
    return number;
  }
}

function sorted(numbers: number[]): string {
  return sortNumbers(numbers).join();
}

/** Sorts in place. Most lists are short or nearly in order, and the engine's own sort takes long to set up. */
export function sortNumbers(numbers: number[]): number[] {
  let moves = 0;
  for (let index = 1; index < numbers.length; index++) {
    const number = numbers[index] as number;
    let at = index;
    for (; at > 0 && (numbers[at - 1] as number) > number; at--, moves++) numbers[at] = numbers[at - 1] as number;
    numbers[at] = number;
    if (moves > 8 * numbers.length) return numbers.sort((a, b) => a - b);
  }
  return numbers;
}

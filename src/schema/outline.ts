import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import type { SchemaNode } from "./node.js";
import { ANY_TYPE } from "./types.js";

/** A node without its identity: what it asserts by itself, and its subschemas, each under a numbered role. */
export interface Outline {
  readonly label: string;
  readonly roles: number[];
  readonly children: SchemaNode[];
}

const [ALL, ANY, ONE, NOT, IF, THEN, ELSE, ITEMS, CONTAINS, ADDITIONAL, NAMES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const [PROPERTY, PATTERN, DEPENDENT, POSITION] = [11, 12, 13, 14];
const ROLE_KINDS = 16;

/** Whether an outline does no more than pass on to its one child, as a bare `$ref` does. */
export function isAlias({ label, roles }: Outline): boolean {
  return label === "" && roles.length === 1 && (roles[0] as number) <= ONE;
}

/** Outlines nodes. Names are numbered as they are met, so outlines compare only within one outliner. */
export class Outliner {
  readonly #numbers = new Map<string, number>();

  outline(node: SchemaNode): Outline {
    const roles: number[] = [];
    const children: SchemaNode[] = [];
    const add = (role: number, child: SchemaNode): void => {
      roles.push(role);
      children.push(child);
    };
    if (node.ref) add(ALL, node.ref);
    if (node.allOf) for (const child of node.allOf) add(ALL, child);
    if (node.anyOf) for (const child of node.anyOf) add(ANY, child);
    if (node.oneOf) for (const child of node.oneOf) add(ONE, child);
    if (node.not) add(NOT, node.not);
    if (node.if) add(IF, node.if);
    if (node.ifTrue) add(THEN, node.ifTrue);
    if (node.ifFalse) add(ELSE, node.ifFalse);
    if (node.items) add(ITEMS, node.items);
    if (node.contains) add(CONTAINS, node.contains);
    if (node.additionalProperties) add(ADDITIONAL, node.additionalProperties);
    if (node.propertyNames) add(NAMES, node.propertyNames);
    node.prefixItems?.forEach((child, index) => void add(POSITION + index * ROLE_KINDS, child));
    node.properties?.forEach((child, name) => void add(PROPERTY + this.#number(name) * ROLE_KINDS, child));
    node.patternProperties?.forEach((child, source) => void add(PATTERN + this.#number(source) * ROLE_KINDS, child));
    node.dependentSchemas?.forEach((child, name) => void add(DEPENDENT + this.#number(name) * ROLE_KINDS, child));
    return { label: this.#label(node), roles, children };
  }

  #label(node: SchemaNode): string {
    // An empty union has no children to tell it from an absent one, yet accepts nothing.
    if (node.anyOf?.length === 0 || node.oneOf?.length === 0) return "t0";
    let label = node.types === ANY_TYPE ? "" : `t${node.types}`;
    if (node.values) label += ` v${sorted(node.values.map((value) => this.#valueNumber(value)))}`;
    if (node.minimum !== undefined) label += ` ≥${node.minimum}`;
    if (node.exclusiveMinimum !== undefined) label += ` >${node.exclusiveMinimum}`;
    if (node.maximum !== undefined) label += ` ≤${node.maximum}`;
    if (node.exclusiveMaximum !== undefined) label += ` <${node.exclusiveMaximum}`;
    if (node.multipleOf !== undefined) label += ` %${node.multipleOf}`;
    if (node.minLength) label += ` l${node.minLength}`;
    if (node.maxLength !== undefined) label += ` L${node.maxLength}`;
    if (node.pattern !== undefined) label += ` /${this.#number(node.pattern)}`;
    if (node.format !== undefined) label += ` f${node.format}`;
    if (node.minContains !== undefined) label += ` c${node.minContains}`;
    if (node.maxContains !== undefined) label += ` C${node.maxContains}`;
    if (node.minItems) label += ` i${node.minItems}`;
    if (node.maxItems !== undefined) label += ` I${node.maxItems}`;
    if (node.uniqueItems) label += " u";
    if (node.minProperties) label += ` p${node.minProperties}`;
    if (node.maxProperties !== undefined) label += ` P${node.maxProperties}`;
    if (node.required) label += ` r${this.#set(node.required)}`;
    if (node.dependentRequired) {
      label += ` d${this.#set([...node.dependentRequired].map(([name, names]) => `${this.#set(names)}:${name}`))}`;
    }
    return label;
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

/** Names are numbered as they are met, so most lists are in order already. */
export function sortNumbers(numbers: number[]): number[] {
  for (let index = 1; index < numbers.length; index++) {
    if ((numbers[index] as number) < (numbers[index - 1] as number)) return numbers.sort((a, b) => a - b);
  }
  return numbers;
}

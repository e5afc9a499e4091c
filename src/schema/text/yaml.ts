import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import type { Position } from "../document.js";
import { MAX_ALIASED_VALUES, MAX_NESTING } from "./limits.js";
import { strayText } from "./mistakes.js";
import { type Member, Tree } from "./tree.js";

type Node = Yaml.ParsedNode;

/** Reads one YAML 1.2 document. The library's own conversion would round numbers, and let in what JSON lacks. */
export function readYamlTree(text: string, file: string): Tree {
  return new YamlReader(file).read(text);
}

class YamlReader {
  readonly #yaml: typeof Yaml = createRequire(import.meta.url)("yaml");
  readonly #lines = new this.#yaml.LineCounter();
  readonly #tree: Tree;
  /** What an anchor holds, with how many values and levels; `undefined` while its own content is being read. */
  readonly #anchors = new Map<string, { value: ExactValue; size: number; height: number } | undefined>();
  #values = 0;
  #aliasedValues = 0;
  #deepest = 0;

  constructor(file: string) {
    this.#tree = new Tree(file);
  }

  read(text: string): Tree {
    // The library's own search for duplicate keys is quadratic.
    const options = { lineCounter: this.#lines, intAsBigInt: true, uniqueKeys: false, prettyErrors: false };
    const documents = this.#yaml.parseAllDocuments(text.replace(/\r(?!\n)/g, "\n"), options);
    for (const { errors, warnings } of documents) {
      // An unknown tag, such as `!include`, is only a warning to the library.
      const fault = errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
      if (fault?.code === "RESOURCE_EXHAUSTION") throw this.#tree.tooDeep(this.#position(fault.pos[0]));
      if (fault) throw this.#error(fault.pos[0], `invalid YAML: ${strayText(text, fault.pos[0]) ?? fault.message}`);
    }
    const [first, second] = documents.flatMap(({ contents: node }) =>
      node && node.range[1] > node.range[0] ? node : [],
    );
    if (!first) throw this.#error(0, "the file holds no schema");
    if (second) throw this.#error(second.range[0], "a second YAML document starts here; keep one schema to a file");
    this.#tree.value = this.#build(first, 1);
    return this.#tree;
  }

  #position(offset: number): Position {
    const { line, col } = this.#lines.linePos(offset);
    return { line, column: col };
  }

  #error(offset: number, reason: string): Error {
    return this.#tree.error(this.#position(offset), reason);
  }

  #build(node: Node | null, depth: number): ExactValue {
    if (node === null) return null;
    if (this.#yaml.isAlias(node)) return this.#alias(node, depth);
    if (node.anchor === undefined) return this.#content(node, depth);

    const [values, deepest] = [this.#values, this.#deepest];
    this.#deepest = depth;
    this.#anchors.set(node.anchor, undefined);
    const value = this.#content(node, depth);
    this.#anchors.set(node.anchor, { value, size: this.#values - values, height: this.#deepest - depth });
    this.#deepest = Math.max(this.#deepest, deepest);
    return value;
  }

  #alias({ source, range }: Yaml.Alias.Parsed, depth: number): ExactValue {
    const anchor = this.#anchors.get(source);
    if (!anchor) {
      const reason = this.#anchors.has(source) ? "contains itself; use $ref for recursion" : "has no anchor before it";
      throw this.#error(range[0], `the alias *${source} ${reason}`);
    }
    this.#values += anchor.size;
    this.#aliasedValues += anchor.size;
    if (this.#aliasedValues > MAX_ALIASED_VALUES) {
      throw this.#error(range[0], `aliases expand to more than ${MAX_ALIASED_VALUES} values`);
    }
    this.#reach(depth + anchor.height, range[0]);
    return anchor.value;
  }

  #reach(depth: number, offset: number): void {
    if (depth > MAX_NESTING) throw this.#tree.tooDeep(this.#position(offset));
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #content(node: Exclude<Node, Yaml.Alias.Parsed>, depth: number): ExactValue {
    this.#values++;
    if (this.#yaml.isScalar(node)) return this.#scalar(node);
    if (node.tag && !/:(?:map|seq)$/.test(node.tag)) throw this.#error(node.range[0], `JSON has no ${node.tag}`);
    this.#reach(depth, node.range[0]);
    if (this.#yaml.isMap(node)) return this.#object(node, depth);
    return this.#tree.array(node.items.map((item, index) => this.#member(String(index), item, item, depth)));
  }

  #member(key: string, value: Node | null, { range }: Node, depth: number): Member {
    return { key, value: this.#build(value, depth + 1), position: this.#position(range[0]) };
  }

  #object(node: Yaml.YAMLMap.Parsed, depth: number): ExactValue {
    const own: Member[] = [];
    const merged: Member[][] = [];
    for (const { key, value } of node.items) {
      if (!this.#yaml.isScalar(key)) throw this.#error(key.range[0], "a key must be a string");
      // Keys stay as they are spelt: `1.10` is not `1.1`.
      const member = this.#member(key.source, value, key, depth);
      // YAML 1.2 dropped merge keys, but authors still use them, and an unknown keyword would be ignored.
      if (key.source !== "<<" || key.type !== "PLAIN") own.push(member);
      else
        for (const source of [member.value].flat()) {
          if (!isJsonObject(source)) throw this.#error(key.range[0], "<< takes a mapping or a list of mappings");
          merged.push(this.#tree.membersOf(source));
        }
    }
    return this.#tree.object(own, merged.flat());
  }

  #scalar({ value, source, range }: Yaml.Scalar.Parsed): ExactValue {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "bigint") return this.#tree.number(String(value), this.#position(range[0]));
    if (typeof value === "number" && /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(source)) {
      return this.#tree.number(source, this.#position(range[0]));
    }
    throw this.#error(range[0], `${source} is no JSON value; quote it if it is a string`);
  }
}

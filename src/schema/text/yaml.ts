import type * as Yaml from "js-yaml";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { SchemaError } from "../error.js";
import { MAX_ALIASED_CHARACTERS, MAX_ALIASED_VALUES, MAX_DIGITS, MAX_NESTING } from "./limits.js";
import { LocatedTree, type Member } from "./tree.js";
import { eventsOf, loadYaml } from "./yaml-events.js";
import { type Reuse, reusable } from "./yaml-reuse.js";

type Content = Yaml.ScalarEvent | Yaml.SequenceEvent | Yaml.MappingEvent;

/** What an anchor holds, with how many values, characters and levels. */
interface Anchored {
  readonly value: ExactValue;
  readonly values: number;
  readonly characters: number;
  readonly height: number;
}

/** The plain scalars of YAML 1.2's core schema that are no strings. */
const NOT_A_STRING =
  /^(?:(~|null|Null|NULL|)|(true|True|TRUE)|(false|False|FALSE)|([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)|(0x[\dA-Fa-f]+|0o[0-7]+)|[+-]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** Of the mappings whose entries are reused: the root, and those that `reusable` tries. */
const REUSED_DEPTH = 4;
/** Below this, a text is read sooner than it is compared with another. */
const WORTH_REUSING = 20_000;

/**
 * Reads one YAML 1.2 document. The library's own conversion would round numbers, and let in what JSON lacks.
 * What the text shares with `other`, which may be another version of it, is not read again.
 */
export function readYamlTree(text: string, file: string, other?: LocatedTree): LocatedTree {
  if (other && other.blockMembers.size > 0 && Math.min(text.length, other.text.length) > WORTH_REUSING) {
    try {
      const reader = new YamlReader(new LocatedTree(text, file), reusable(text, other));
      const tree = reader.read();
      if (reader.hasReusedAll) return tree;
    } catch (error) {
      // The whole text tells the first fault.
      if (!(error instanceof SchemaError)) throw error;
    }
  }
  return new YamlReader(new LocatedTree(text, file)).read();
}

class YamlReader {
  readonly #yaml: typeof Yaml = loadYaml();
  readonly #events: Yaml.Event[];
  /** A file that starts with `%YAML 1.1` has more ways to spell a Boolean or an integer, such as `yes` and `010`. */
  readonly #isVersion11: boolean;
  #next = 0;
  /** An anchor holds `undefined` while its own content is being read. */
  readonly #anchors = new Map<string, Anchored | undefined>();
  readonly #written = { values: 0, characters: 0 };
  readonly #aliased = { values: 0, characters: 0 };
  #deepest = 0;
  /** Where the latest node with any text began. */
  #offset = 0;

  constructor(
    private readonly tree: LocatedTree,
    private readonly reuse?: Reuse,
  ) {
    this.#events = eventsOf(tree, reuse?.skeleton ?? tree.text, this.#yaml);
    const { directives = [] } = (this.#events[0] ?? {}) as Partial<Yaml.DocumentEvent>;
    this.#isVersion11 = directives.some((directive) => directive.kind === "yaml" && directive.version === "1.1");
  }

  /** Whether each blank in the skeleton was the value of a key, and meant here what it did in the other text. */
  get hasReusedAll(): boolean {
    return this.reuse?.members.size === 0 && this.#isSelfContained;
  }

  /** Whether each entry has its meaning from its own text. */
  get #isSelfContained(): boolean {
    return this.#anchors.size === 0 && !this.#isVersion11;
  }

  read(): LocatedTree {
    const documents: ExactValue[] = [];
    // A document is three events or more: its start, its content and its end.
    for (this.#next = 1; this.#next < this.#events.length; this.#next += 2) {
      const offset = this.#start();
      const value = this.#build(1);
      if (offset >= 0 && documents.push(value) > 1) {
        throw this.tree.error(offset, "a second YAML document starts here; keep one schema to a file");
      }
    }
    if (documents.length === 0) throw this.tree.error(0, "the file holds no schema");
    if (!this.#isSelfContained) this.tree.blockMembers.clear();
    return Object.assign(this.tree, { value: documents[0] });
  }

  /** Where the next node begins; -1 if it has no text. */
  #start(): number {
    const event = this.#events[this.#next] as Content | Yaml.AliasEvent;
    if (event.type === this.#yaml.EVENT_ALIAS) return event.anchorStart - 1;
    if (event.type !== this.#yaml.EVENT_SCALAR) return event.start;
    const { SINGLE_QUOTED, DOUBLE_QUOTED } = this.#yaml.SCALAR_STYLE;
    return event.valueStart - (event.style === SINGLE_QUOTED || event.style === DOUBLE_QUOTED ? 1 : 0);
  }

  #advance(): number {
    this.#offset = Math.max(this.#offset, this.#start());
    return this.#offset;
  }

  #build(depth: number): ExactValue {
    const offset = this.#advance();
    const event = this.#events[this.#next++] as Content | Yaml.AliasEvent;
    const name = event.anchorStart < 0 ? "" : this.tree.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === this.#yaml.EVENT_ALIAS) return this.#alias(name, depth, offset);
    if (name === "") return this.#content(event, depth, offset);

    const total = (of: "values" | "characters"): number => this.#written[of] + this.#aliased[of];
    const [values, characters, deepest] = [total("values"), total("characters"), this.#deepest];
    this.#deepest = depth;
    this.#anchors.set(name, undefined);
    const value = this.#content(event, depth, offset);
    const height = this.#deepest - depth;
    this.#anchors.set(name, {
      value,
      values: total("values") - values,
      characters: total("characters") - characters,
      height,
    });
    this.#deepest = Math.max(this.#deepest, deepest);
    return value;
  }

  #alias(name: string, depth: number, offset: number): ExactValue {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const reason = this.#anchors.has(name) ? "contains itself; use $ref for recursion" : "has no anchor before it";
      throw this.tree.error(offset, `the alias *${name} ${reason}`);
    }
    for (const [of, limit] of [
      ["values", MAX_ALIASED_VALUES],
      ["characters", MAX_ALIASED_CHARACTERS],
    ] as const) {
      this.#aliased[of] += anchor[of];
      if (this.#aliased[of] > limit) throw this.tree.error(offset, `aliases expand to more than ${limit} ${of}`);
    }
    this.#reach(depth + anchor.height, offset);
    return anchor.value;
  }

  #reach(depth: number, offset: number): void {
    if (depth > MAX_NESTING) throw this.tree.tooDeep(offset);
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #content(event: Content, depth: number, offset: number): ExactValue {
    this.#written.values++;
    const tag = event.tagStart < 0 ? "" : this.tree.text.slice(event.tagStart, event.tagEnd);
    if (tag !== "" && !/^!(?:!(?:map|seq|str|int|float|bool|null))?$/.test(tag)) {
      throw this.tree.error(event.tagStart, `JSON has no ${tag}`);
    }
    if (event.type === this.#yaml.EVENT_SCALAR) {
      const text = this.#text(event);
      const isString = tag === "" ? event.style !== this.#yaml.SCALAR_STYLE_PLAIN : tag === "!" || tag === "!!str";
      return isString ? text : this.#plain(text, offset);
    }
    this.#reach(depth, offset);
    const own: Member[] = [];
    const merged: Member[] = [];
    const isList = event.type === this.#yaml.EVENT_SEQUENCE;
    const isBlock = !isList && event.style === this.#yaml.COLLECTION_STYLE.BLOCK && depth <= REUSED_DEPTH;
    while (this.#events[this.#next]?.type !== this.#yaml.EVENT_POP) {
      const at = this.#advance();
      const key = isList ? String(own.length) : this.#key(at);
      const value = this.#build(depth + 1);
      if (key !== undefined) own.push(isBlock ? this.#blockMember(key, value, at, depth) : { key, value, offset: at });
      else for (const source of [value].flat()) for (const each of this.#mergeable(source, at)) merged.push(each);
    }
    this.#next++;
    return isList ? this.tree.array(own) : this.tree.object(own, merged);
  }

  #blockMember(key: string, value: ExactValue, offset: number, depth: number): Member {
    const twin = value === null ? this.reuse?.members.get(offset) : undefined;
    const isReused = twin?.depth === depth && this.reuse?.members.delete(offset);
    const member = isReused ? { ...twin, offset } : { key, value, offset, depth };
    if (typeof member.value === "object") this.tree.blockMembers.set(offset, member);
    return member;
  }

  #text(event: Yaml.ScalarEvent): string {
    const text = this.#yaml.getScalarValue(this.tree.text, event);
    this.#written.characters += text.length;
    return text;
  }

  /** Keys stay as they are spelt: `1.10` is not `1.1`. `undefined` stands for the merge key. */
  #key(offset: number): string | undefined {
    const event = this.#events[this.#next++];
    if (event?.type !== this.#yaml.EVENT_SCALAR) throw this.tree.error(offset, "a key must be a string");
    const key = this.#text(event);
    // YAML 1.2 dropped merge keys, but authors still use them, and an unknown keyword would be ignored.
    return key === "<<" && event.style === this.#yaml.SCALAR_STYLE_PLAIN ? undefined : key;
  }

  #mergeable(source: ExactValue, offset: number): readonly Member[] {
    if (isJsonObject(source)) return this.tree.membersOf(source);
    throw this.tree.error(offset, "<< takes a mapping or a list of mappings");
  }

  #plain(text: string, offset: number): ExactValue {
    if (this.#isVersion11 && !/^-?[1-9]\d*$/.test(text)) {
      for (const tag of [this.#yaml.boolYaml11Tag, this.#yaml.intYaml11Tag]) {
        const value = tag.resolve(text, false, tag.tagName);
        if (value !== this.#yaml.NOT_RESOLVED) return value as ExactValue;
      }
    }
    const match = NOT_A_STRING.exec(text);
    if (match === null) return text;
    const [, nothing, yes, no, decimal, based] = match;
    if (nothing !== undefined) return null;
    if (yes ?? no) return no === undefined;
    if (decimal ?? based) return this.tree.number(decimal ?? String(BigInt(text.slice(0, 2 * MAX_DIGITS))), offset);
    throw this.tree.error(offset, `${text} is no JSON value; quote it if it is a string`);
  }
}

import { appendPointer, childAt, formatPointer, parsePointer, type Segment, valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { locationIn, type SchemaDocument, type SourceLocation } from "../../schema/document.js";
import { pointerOf, type SchemaNode } from "../../schema/node.js";
import { decodeFragment } from "../../schema/resolver.js";
import type { SchemaSet } from "../../schema/schema-set.js";
import type { Side } from "../options.js";

/** A value within a document, with its place. A part that the document lacks has the value `undefined`. */
export class Part {
  constructor(
    readonly document: SchemaDocument,
    /** Its pointer, or its key within `parent`. Most pointers are never asked for. */
    private readonly place: Segment,
    readonly value: unknown,
    private readonly parent?: Part,
  ) {}

  get pointer(): string {
    return this.parent ? appendPointer(this.parent.pointer, this.place) : String(this.place);
  }

  get(...steps: Segment[]): unknown {
    return valueAt(this.value, steps);
  }

  text(...steps: Segment[]): string | undefined {
    const value = valueAt(this.value, steps);
    return typeof value === "string" ? value : undefined;
  }

  at(...steps: readonly Segment[]): Part {
    return steps.reduce(childOf, this);
  }

  /** The members of an object. Any other value has none. */
  entries(): [string, Part][] {
    return isJsonObject(this.value) ? Object.keys(this.value).map((key) => [key, childOf(this, key)]) : [];
  }

  /** The items of a list. Any other value has none. */
  items(): Part[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => childOf(this, index)) : [];
  }

  locate(...steps: Segment[]): SourceLocation {
    return locationIn(this.document, this.pointer + formatPointer(steps));
  }

  /** As a schema whose references start from the root of the document. */
  compile(set: SchemaSet): SchemaNode {
    return set.compile(this.document, this.pointer.replaceAll("%", "%25"));
  }

  /** As a document of its own, so that its references start from here. */
  detach(): SchemaDocument {
    const { document, pointer, value } = this;
    const base = (document.base ?? "") + pointer;
    return { ...document, uri: `${document.uri}?${encodeURIComponent(base)}`, value, base };
  }
}

function childOf(parent: Part, step: Segment): Part {
  return new Part(parent.document, step, childAt(parent.value, step), parent);
}

export function rootOf(document: SchemaDocument): Part {
  return new Part(document, "", document.value);
}

export function partOfNode(node: SchemaNode): Part {
  return new Part(node.document, pointerOf(node), node.source);
}

/** The part that a side's fragment points to. For an anchor, its value is `undefined`. */
export function partOf({ document, fragment = "" }: Pick<Side, "document" | "fragment">): Part {
  return rootOf(document).at(...(parsePointer(decodeFragment(fragment)) ?? [`#${fragment}`]));
}

import { append } from "../collections/groups.js";
import { oncePer } from "../collections/once.js";
import type { SourceLocation } from "../schema/location.js";
import { pointerOf, reachableNodes, type SchemaNode } from "../schema/node.js";
import type { Finding } from "./finding.js";

/** The definitions that a schema uses, by where they are written, each with the references to it. */
class References {
  readonly referrers = new Map<string, SchemaNode[]>();

  constructor(private readonly root: SchemaNode) {
    const keyOf = oncePer((definition: SchemaNode) => this.keyOf(placeOf(definition)));
    for (const node of reachableNodes(root)) if (node.ref) append(this.referrers, keyOf(node.ref), node);
  }

  /** The innermost definition that holds a location. */
  around(location: SourceLocation): string | undefined {
    for (let key = this.keyOf(location); key.includes("/"); key = key.slice(0, key.lastIndexOf("/"))) {
      if (this.referrers.has(key)) return key;
    }
    return undefined;
  }

  /** The two versions of the root's file may have different names. */
  private keyOf({ file, pointer }: SourceLocation): string {
    return `${file === this.root.document.name ? "" : encodeURIComponent(file)}#${pointer}`;
  }
}

/**
 * A change to a shared definition has the fingerprint of its first use. So has the same change to that use alone, made
 * beside the `$ref` or in a copy. This gives the second kind its paths as an extent, lest its waiver cover the first.
 */
export function withForks(findings: readonly Finding[], old: SchemaNode, next: SchemaNode): Finding[] {
  let before: References | undefined;
  let after: References | undefined;
  const isFork = ({ old: was, new: now }: Finding["change"]): boolean => {
    if (!was || !now || was.pointer === now.pointer || holderOf(was) === holderOf(now)) return false;
    before ??= new References(old);
    const passed = new Set<string | undefined>([undefined]);
    for (let key = before.around(was); !passed.has(key); ) {
      const [first, another] = before.referrers.get(key as string) as [SchemaNode, SchemaNode?];
      passed.add(key);
      if (another) {
        after ??= new References(next);
        if (passed.has(after.around(now) ?? "")) return false;
        if (after.referrers.has(key as string)) return true;
      }
      key = before.around(placeOf(first));
    }
    return false;
  };
  return findings.map((finding) => {
    const { path, uses = [], severity } = finding.change;
    const needsWaiver = severity === "breaking" || severity === "unknown";
    return needsWaiver && isFork(finding.change)
      ? { ...finding, reach: [...(finding.reach ?? []), ...[path, ...uses].sort()] }
      : finding;
  });
}

/** A node's location without its line, which takes long to find. */
function placeOf(node: SchemaNode): SourceLocation {
  return { file: node.document.name, pointer: (node.document.base ?? "") + pointerOf(node) };
}

/** The definition that a location lies in, as far as its pointer shows. It spares most findings the search. */
function holderOf({ pointer }: SourceLocation): string {
  return /^.*\/(?:\$defs|definitions|schemas)\/[^/]+/.exec(pointer)?.[0] ?? pointer.split("/", 3).join("/");
}

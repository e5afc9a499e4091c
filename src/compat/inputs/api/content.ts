import { gather } from "../../../collections/groups.js";
import { applicable, locationOf, type SchemaNode } from "../../../schema/node.js";
import { STRING } from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import type { FlatPair } from "../../align/pair.js";
import type { PairFinding } from "../../finding.js";
import { encodingChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { normalizedMediaType, rangesOf } from "./encoding.js";
import type { Flow } from "./model.js";

// `contentEncoding` and `contentMediaType` mean nothing to validation, but tell either end how to decode a string.

const ANY_BYTES = "application/octet-stream";

/** Each keyword, with the formats that said the same before OpenAPI 3.1. */
const KEYWORDS = [
  ["contentEncoding", new Map<unknown, string>().set("byte", "base64").set("base64", "base64").set("binary", "binary")],
  ["contentMediaType", new Map<unknown, string>(["byte", "base64", "binary"].map((name) => [name, ANY_BYTES]))],
] as const;

interface Declared {
  readonly node: SchemaNode;
  /** Where it is written, which may be `format`. */
  readonly key: string;
  readonly value: string;
}

/** A break where the reader expects content that the writer does not promise, and a warning where only the writer says. */
export function contentFindings({ old, next, elsewhere }: FlatPair, flow: Flow): PairFinding[] {
  return gather(KEYWORDS, ([keyword, formats]): PairFinding[] => {
    const declaredIn = (nodes: readonly SchemaNode[]): Declared[] =>
      gather(nodes, (node) => {
        const [written, implied] = [node.source?.[keyword], formats.get(node.source?.format)];
        if (typeof written === "string") return { node, key: keyword, value: normalizedMediaType(written) };
        return implied === undefined ? undefined : { node, key: "format", value: implied };
      });
    const [before, direct] = [declaredIn(old), declaredIn(next)];
    if (before.length + direct.length === 0 || !(typesOf(...old) & typesOf(...next) & STRING)) return [];
    // The cases of an old union are each paired by themselves.
    if (before.length === 0 && declaredIn(applicable(old)).length > 0) return [];
    const after = direct.length > 0 ? direct : declaredIn(elsewhere);
    const [sent, read] = flow === "input" ? [before, after] : [after, before];
    const [offered, expected] = [sent.find((each) => !read.some((other) => fits(each, other))), read[0]];
    if (sent.length > 0 && !offered) return [];
    const [was, now] = flow === "input" ? [offered, expected] : [expected, offered];
    // A format that comes or goes has a warning already, and raw bytes are what a schema without the keyword holds.
    if (!(was && now) && ((was ?? now)?.key === "format" || (was ?? now)?.value === "binary")) return [];
    // The old formats had no way to name the media type.
    const isBreak = expected !== undefined && !(keyword === "contentMediaType" && offered?.key === "format");
    const [from, to] = [was, now].map((each) => (each ? quote(each.value) : "not given"));
    const owner = was?.node ?? (old[0] as SchemaNode);
    return [
      {
        rule: encodingChanged,
        severity: isBreak ? "breaking" : "warning",
        owner,
        detail: `${keyword} ${from} ${to}`,
        message: `The ${keyword} was ${from} and is now ${to}.`,
        ...(isBreak && { fix: `Keep the old ${keyword}, ${OR_MAJOR}` }),
        old: was ? locationOf(owner, was.key) : locationOf(owner),
        new: now ? locationOf(now.node, now.key) : locationOf(next[0] ?? owner),
      },
    ];
  });
}

function fits(sent: Declared, read: Declared): boolean {
  return read.value === ANY_BYTES || [sent.value, ...rangesOf(sent.value)].includes(read.value);
}

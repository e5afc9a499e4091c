import { decode, isChecked, unchecked } from "../json/parse/decode.js";
import { faultIn, PARSE_LIMITS, type ParseFailure, type ParseLimits } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { Layout } from "../runtime/layout.js";
import { oncePer } from "../validate/once.js";
import type { Validator } from "../validate/validator.js";
import type { Cause } from "./input/records.js";
import type { Artifact, Locator } from "./locator.js";
import { type Span, SpanFinder } from "./spans.js";

/** The splitter has already held the record to its size limit. */
const TEXT_LIMITS = { ...PARSE_LIMITS, maxBytes: Number.POSITIVE_INFINITY };

export function limitsOf({ contract }: Pick<Artifact, "contract">): ParseLimits {
  return { maxBytes: TEXT_LIMITS.maxBytes, maxDepth: (contract?.limits ?? TEXT_LIMITS).maxDepth };
}

export function isCause(value: object): value is Cause {
  return "code" in value;
}

/**
 * Parses records, and finds what parsing lost of their artifacts. The rest of a record is only ever copied as text,
 * so it may hold repeated keys and numbers of any length.
 */
export class RecordReader {
  private readonly labelFinder = oncePer(({ type }: Layout) => this.finderOf([type.segments]));
  private readonly envelopeFinder = oncePer((layout: Layout) => this.partFinder(layout, layout.payload.segments));

  constructor(private readonly locator: Locator) {}

  read(text: string): Artifact | Cause {
    const decoded = decode(text, TEXT_LIMITS, this.locator.types.parserFor);
    if (!decoded.ok) return causeOf(decoded, text);
    return (
      this.locator.locate(decoded) ?? { code: "missing_artifact", message: "The record has nothing at --pointer." }
    );
  }

  /** The usual case, in one pass: the payload is valid, and parsing lost nothing of the whole record. */
  isSound(artifact: Artifact, validator: Validator): boolean {
    const { record, payload, isBare, layout } = artifact;
    const { pointer } = this.locator.selection;
    const within = isBare ? [] : layout.payload.segments;
    if (within === undefined) return false;
    return validator.confirms(
      record,
      pointer.length === 0 ? within : [...pointer, ...within],
      payload,
      limitsOf(artifact),
    );
  }

  /** What parsing lost of the payload, or of the fields that lead to it. */
  inexactness(text: string, artifact: Artifact): Cause | undefined {
    const { layout, record } = artifact;
    const limits = limitsOf(artifact);
    if (isChecked(record, limits)) return undefined;

    const path = payloadPath(artifact) ?? [];
    const finder = path === layout.payload.segments ? this.envelopeFinder(layout) : this.partFinder(layout, path);
    const spans = finder.find(text);
    if ("repeated" in spans) return repeatedKey(spans.repeated);
    const { start, end } = spans[0] as Span;
    const value = path.length === 0 ? artifact.value : artifact.payload;
    const alone = text.slice(start, end);
    const fault = faultIn(unchecked(value, alone), limits);
    if (fault === undefined) return undefined;
    // Blanks in place of what comes before the payload make the lines and columns those of the record.
    const blanks = text.slice(0, start).replace(/[^\n]/g, " ");
    return causeOf(faultIn(unchecked(value, blanks + alone), limits) ?? fault, text);
  }

  /** A record is passed over for its type only if it names no second one. */
  secondType(text: string, artifact: Artifact): Cause | undefined {
    const spans = isChecked(artifact.record, TEXT_LIMITS) ? [] : this.labelFinder(artifact.layout).find(text);
    return "repeated" in spans ? repeatedKey(spans.repeated) : undefined;
  }

  private partFinder({ type, version }: Layout, payload: readonly string[] | undefined): SpanFinder {
    return this.finderOf([payload, type.segments, version.segments]);
  }

  private finderOf(paths: (readonly string[] | undefined)[]): SpanFinder {
    return new SpanFinder(paths.map((path) => path && [...this.locator.selection.pointer, ...path]));
  }
}

function repeatedKey(name: string): Cause {
  return { code: "duplicate_key", message: `The key ${JSON.stringify(name)} is given twice.` };
}

/** Where the payload stands in its artifact. A layout's function may give one that stands nowhere. */
export function payloadPath({ isBare, layout, value, payload }: Artifact): readonly string[] | undefined {
  return isBare ? [] : (layout.payload.segments ?? pathTo(payload, value, PARSE_LIMITS.maxDepth));
}

function pathTo(part: JsonValue, whole: JsonValue, room: number): string[] | undefined {
  if (typeof whole !== "object" || whole === null || room === 0) return undefined;
  if (whole === part) return [];
  for (const [key, child] of Object.entries(whole)) {
    const path = pathTo(part, child, room - 1);
    if (path !== undefined) return [key, ...path];
  }
  return undefined;
}

/** The parser counts lines from the start of the record, and a report from the start of the file. */
function causeOf({ code, path, message }: ParseFailure, text: string): Cause {
  const place = text.includes("\n") ? "line $1 of the record, column $2" : "column $2";
  return {
    code,
    path: code === "invalid_json" ? "" : path,
    message: message.replace(/line (\d+), column (\d+)(?=\.?$)/, place),
  };
}

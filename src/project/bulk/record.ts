import { decode } from "../../json/parse/decode.js";
import { faultIn, PARSE_LIMITS, type ParseFailure, type ParseLimits } from "../../json/parse.js";
import type { JsonValue } from "../../json/value.js";
import type { Validator } from "../../validate/validator.js";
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

/** Parses a record and finds its artifact. What parsing may have changed is left for `inexactness` to find. */
export function readArtifact(text: string, locator: Locator): Artifact | Cause {
  const decoded = decode(text, TEXT_LIMITS);
  if (!decoded.ok) return causeOf(decoded, text);
  return (
    locator.locate(decoded.value as JsonValue) ?? {
      code: "missing_artifact",
      message: "The record has nothing at --pointer.",
    }
  );
}

/** The usual case, in one pass: the payload is valid, and parsing lost nothing of the whole record. */
export function isSound(text: string, artifact: Artifact, pointer: readonly string[], validator: Validator): boolean {
  const { record, payload, isBare, layout } = artifact;
  const within = isBare ? [] : layout.payload.segments;
  if (within === undefined) return false;
  const path = pointer.length === 0 ? within : [...pointer, ...within];
  return validator.confirms({ ok: true, text, value: record }, path, payload, limitsOf(artifact));
}

/**
 * What parsing lost of a payload, or of the fields that lead to it. The rest of a record is only ever copied as
 * text, so it may hold repeated keys and numbers of any length.
 */
export function inexactness(text: string, artifact: Artifact, pointer: readonly string[]): Cause | undefined {
  const { layout, record } = artifact;
  const limits = limitsOf(artifact);
  if (faultIn({ ok: true, text, value: record }, limits) === undefined) return undefined;

  const paths = [payloadPath(artifact) ?? [], layout.type.segments, layout.version.segments];
  const spans = new SpanFinder(paths.map((path) => path && [...pointer, ...path])).find(text);
  if ("repeated" in spans) {
    return { code: "duplicate_key", message: `The key ${JSON.stringify(spans.repeated)} is given twice.` };
  }
  const { start, end } = spans[0] as Span;
  // Blanks in place of what comes before the payload keep the lines and columns those of the record.
  const alone = text.slice(0, start).replace(/[^\n]/g, " ") + text.slice(start, end);
  const value = paths[0]?.length === 0 ? artifact.value : artifact.payload;
  const fault = faultIn({ ok: true, text: alone, value }, limits);
  return fault && causeOf(fault, text);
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

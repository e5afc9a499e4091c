import { Trail } from "../plain.js";

// Matches whatever is not copied as it stands: controls, the quote, the backslash, and surrogates, which may be lone.
const NEEDS_CARE = /[^ !#-[\]-\ud7ff\ue000-\uffff]/;

/**
 * The RFC 8785 form of a value. Where `JSON.stringify` would drop or change something (`undefined`, `NaN`,
 * a `Map`, a `Date`, a hole in an array, a lone surrogate), this throws a `NotJsonError` that names the place.
 */
export function canonicalJson(value: unknown): string {
  return write(value, new Trail());
}

// The RFC takes its spelling of strings and numbers from ECMAScript, and its key order is that of `sort`.
function write(value: unknown, trail: Trail): string {
  if (typeof value === "string") return quote(value, trail);
  if (typeof value !== "object" || value === null) return String(trail.scalar(value));
  trail.enter(value);
  let text: string;
  if (Array.isArray(value)) {
    text = "[";
    for (let index = 0, length = value.length; index < length; index++) {
      trail.step(index);
      if (index > 0) text += ",";
      text += write(value[index], trail);
    }
    text += "]";
  } else {
    text = "{";
    for (const key of Object.keys(value).sort()) {
      trail.step(key);
      if (text.length > 1) text += ",";
      text += `${quote(key, trail)}:${write((value as Record<string, unknown>)[key], trail)}`;
    }
    text += "}";
  }
  trail.leave();
  return text;
}

function quote(text: string, trail: Trail): string {
  return NEEDS_CARE.test(text) ? JSON.stringify(trail.scalar(text)) : `"${text}"`;
}

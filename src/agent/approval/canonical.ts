import { ValuePath } from "../plain.js";

// Matches whatever is not copied as it stands: controls, the quote, the backslash, and surrogates, which may be lone.
const NEEDS_CARE = /[^ !#-[\]-\ud7ff\ue000-\uffff]/;

/** How objects with these keys are written: the keys in order, each with the text that goes before its value. */
interface Layout {
  readonly keys: readonly string[];
  readonly members: readonly { key: string; lead: string }[];
}

/**
 * The RFC 8785 form of a value. Where `JSON.stringify` would drop or change something (`undefined`, `NaN`,
 * a `Map`, a `Date`, a hole in an array, a lone surrogate), this throws a `NotJsonError` that names the place.
 */
export function canonicalJson(value: unknown): string {
  return new Writer().write(value);
}

// The RFC takes its spelling of strings and numbers from ECMAScript, and its key order is that of `sort`.
class Writer {
  private readonly path = new ValuePath();
  /** By first key. Most objects in a document repeat an earlier one's keys, and sorting them is the main cost. */
  private readonly layouts = new Map<string | undefined, Layout>();

  write(value: unknown): string {
    const { path } = this;
    if (typeof value === "string") return this.quote(value);
    if (typeof value !== "object" || value === null) return String(path.scalar(value));
    path.enter(value);
    let text: string;
    if (Array.isArray(value)) {
      text = "[";
      for (let index = 0, length = value.length; index < length; index++) {
        path.step(index);
        if (index > 0) text += ",";
        text += this.write(value[index]);
      }
      text += "]";
    } else {
      text = "{";
      for (const { key, lead } of this.layoutOf(Object.keys(value)).members) {
        path.step(key);
        text += lead + this.write((value as Record<string, unknown>)[key]);
      }
      text += "}";
    }
    path.leave();
    return text;
  }

  private layoutOf(keys: string[]): Layout {
    const known = this.layouts.get(keys[0]);
    if (known?.keys.length === keys.length && known.keys.every((key, index) => key === keys[index])) return known;
    const members = keys.toSorted().map((key, index) => {
      this.path.step(key);
      return { key, lead: `${index > 0 ? "," : ""}${this.quote(key)}:` };
    });
    const layout = { keys, members };
    this.layouts.set(keys[0], layout);
    return layout;
  }

  private quote(text: string): string {
    return NEEDS_CARE.test(text) ? JSON.stringify(this.path.scalar(text)) : `"${text}"`;
  }
}

/** The measures of a strict schema that providers limit, as messages name them. */
export type Measure =
  | "properties"
  | "optional properties"
  | "properties with unions"
  | "levels of nesting"
  | "enum values"
  | "characters in an enum of over 250 values"
  | "characters of names and values";

/** The part of JSON Schema that a provider's constrained decoding accepts. */
export interface Subset {
  readonly provider: string;
  /** Whether it takes this bound, `multipleOf`, `pattern` or `format`. */
  takes(keyword: string, value: string | number): boolean;
  /** Whether this text may be a property's name or an enum's value. */
  takesLiteral(text: string): boolean;
  /** Without optional properties, every one is required, and `null` stands for absence. */
  readonly hasOptionals: boolean;
  readonly hasRecursion: boolean;
  readonly limits: Partial<Record<Measure, number>>;
}

export const COMMON_FORMATS = "date-time time date duration email hostname ipv4 ipv6 uuid".split(" ");

/** Whether a pattern keeps to what decoders share: no lookaround, back-reference, named group or Unicode property. */
export function isPlainPattern(pattern: string): boolean {
  return !/\(\?[^:]|\\[1-9kpP]|\\u\{|\[\^?\]/.test(pattern.replace(/\\[^1-9kpPu]/g, "_"));
}

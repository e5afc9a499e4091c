/** The one meaning of a `format`, for the solver, the validator and the generator. */
export interface Format {
  /** A pattern that every string of the format matches. With no `refinement`, it is the whole definition. */
  readonly pattern: string;
  readonly maxLength?: number;
  /** Matches the common strings of the format and no others, in linear time. It spares most texts the full pattern. */
  readonly quick?: RegExp;
  /** For a format that no pattern of a useful size describes. */
  readonly refinement?: {
    /** Decides the strings that match `pattern`. */
    readonly test: (text: string) => boolean;
    /** A pattern whose matches, up to `maxLength`, all have the format. */
    readonly certain: string;
    /** A format that holds every string of this one, where the patterns cannot show it. */
    readonly within?: string;
  };
  /** What a witness uses where one fits, best first. */
  readonly examples: readonly string[];
  /** A pattern for the values that every reader of the format takes. The generator keeps to them where it can. */
  readonly usual?: string;
}

export const HEX = "[0-9A-Fa-f]";
export const PERCENT_ENCODED = `%${HEX}{2}`;

export const USUAL_HOST = String.raw`(?:[a-z][a-z0-9]{0,8}(?:-[a-z0-9]{1,8})?\.){0,4}example\.(?:com|org|net)`;

export function whole(pattern: string): string {
  return `^(?:${pattern})$`;
}

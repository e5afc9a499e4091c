/** As HTTP gives it, or as Kafka does, in UTF-8. `null` and `undefined` say nothing. */
export type Header = string | Uint8Array | null | undefined;

/** What the caller knows of an artifact from elsewhere. */
export interface ReadOptions {
  type?: Header;
  /** With a version, the input is the payload itself. */
  version?: Header;
  /** The input is a parsed value, even if it is a string. */
  parsed?: boolean | undefined;
  /** Reads an artifact of a consequential contract, though no policy has allowed it: authorizing it is left to the caller. */
  structureOnly?: boolean | undefined;
}

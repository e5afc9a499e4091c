/** How far a validation had come in an object or an array when it failed. The explanation need not test that again. */
export interface Stop {
  readonly plan: object | undefined;
  readonly container: object | undefined;
  /** What comes before it has passed. For an object it is a key, or a rank among the required names. */
  readonly at: string | number;
  /** The stop before this one, which is mostly within the part at fault. */
  readonly inner: Stop | undefined;
}

/** For a value that failed outside any container. */
export const NOWHERE: Stop = { plan: undefined, container: undefined, at: 0, inner: undefined };

/** Fixed, so that the gate gives the same answer on every run. */
export const DEFAULT_SEED = 1;
/** Random artifacts for each version, after the directed ones. */
export const DEFAULT_RUNS = 300;

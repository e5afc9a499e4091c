// V8's defaults suit a program that runs for long beside idle cores. None of these settings changes a result.
import { setFlagsFromString } from "node:v8";

/** A smaller input is done before thoroughly optimized code has repaid its making. */
export const SMALL_INPUT_BYTES = 32 << 20;
/** By this point the young heap is large enough. */
const STEADY_FROM_BYTES = 64 << 20;

/** Takes the bytes of the batches before this one and up to its end, and of the whole input where that is known. */
export function tuneForBatches(before: number, after: number, total = Number.POSITIVE_INFINITY): void {
  if (before === 0) {
    // Parsed records die young, so a collection is over sooner than the threads that would help with it have started.
    setFlagsFromString("--no-parallel-scavenge");
    // The optimizer's threads take the cores from the work. They get less to do, and code waits for them in a faster tier.
    setFlagsFromString("--no-turbo-loop-peeling --always-sparkplug");
    if (total < SMALL_INPUT_BYTES) setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  }
  // V8 doubles its young heap whenever enough has survived in it, which in a long run is only a matter of time.
  if (before < STEADY_FROM_BYTES && after >= STEADY_FROM_BYTES) setFlagsFromString("--semi-space-growth-factor=1");
}

/** Enough to change every field of a date, so that reading the clock shows at once and never by luck. */
const LATER = ((400 * 24 + 1) * 60 + 1) * 60_000 + 1001;

/**
 * Runs synchronous work with `Date` put forward, and says whether the work read it. Nothing else runs meanwhile, and
 * a reference to the stand-in that the work keeps tells the true time from then on.
 */
export function withLaterClock<T>(work: () => T): { result: T; wasRead: boolean } {
  const clock = globalThis.Date;
  let [shift, wasRead] = [LATER, false];
  const now = () => {
    wasRead = true;
    return clock.now() + shift;
  };
  const standIn = new Proxy(clock, {
    apply: () => new clock(now()).toString(),
    construct: (_, given, asked) => Reflect.construct(clock, given.length > 0 ? given : [now()], asked),
    get: (_, key) => (key === "now" && shift > 0 ? now : Reflect.get(clock, key)),
  });
  // A frozen `Date` cannot be stood in for, and a frozen global cannot be set: the work then sees the true time.
  if (!Object.isFrozen(clock)) Reflect.set(globalThis, "Date", standIn);
  try {
    return { result: work(), wasRead };
  } finally {
    shift = 0;
    Reflect.set(globalThis, "Date", clock);
  }
}

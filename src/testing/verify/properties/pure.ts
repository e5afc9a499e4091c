import { formatPointer, type Segment } from "../../../json/pointer.js";
import { firstChange } from "../first-change.js";
import { generalPath } from "../general-path.js";
import { type Fault, type Property, subjectOf, upgraderOf } from "./property.js";

/** Enough to change every field of a date, so that reading the clock shows at once and never by luck. */
const LATER = ((400 * 24 + 1) * 60 + 1) * 60_000 + 1001;

export const pure: Property = ({ reader, artifact, handed, outcome }) => {
  if (!reader.version.hasUpgrader) return undefined;
  const upgraders = reader.version.chain.filter(({ upgrade }) => upgrade);
  const fault = (identity: string, path: Segment[], deed: string, fix: string): Fault => ({
    kind: "pure",
    identity,
    path: generalPath(identity === "input" ? reader.space : reader.normalized, formatPointer(path)),
    ...(upgraders.length === 1 && upgraderOf(reader)),
    message: `${upgraders.length === 1 && reader.version.upgrade ? subjectOf(reader) : `The chain of upgraders from ${reader.version.name}`} ${deed}.`,
    fix,
  });

  const changed = firstChange(artifact, handed);
  if (changed) return fault("input", changed, "changes its input", "Copy before you change: { ...value }, toSorted().");
  if (!outcome.ok) return undefined;
  const first = outcome.value;
  const second = later(() => reader.read(artifact));
  const differing = second.ok ? firstChange(first, second.value) : [];
  const fix = "Make the result depend on the payload alone: no clock, random number or counter.";
  return differing && { ...fault("result", differing, "gives two results for one artifact", fix), result: first };
};

/** Runs synchronous work with the clock put forward. */
function later<T>(work: () => T): T {
  const clock = globalThis.Date;
  const now = () => clock.now() + LATER;
  globalThis.Date = new Proxy(clock, {
    construct: (target, given, asked) => Reflect.construct(target, given.length > 0 ? given : [now()], asked),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  });
  try {
    return work();
  } finally {
    globalThis.Date = clock;
  }
}

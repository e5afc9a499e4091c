import { formatPointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { spotAlong } from "../space/spots.js";
import { firstChange } from "./first-change.js";
import { blaming, type Fault } from "./properties/property.js";
import type { Run } from "./reader.js";
import type { Trace } from "./trace/trace.js";
import type { Trial } from "./trial.js";

/** One zone on each side of UTC, with daylight saving time and odd offsets. */
const ZONES = ["America/St_Johns", "Pacific/Chatham"];
/** Turkish has its own capital i, Estonian sorts z before t, and all three write numbers and dates their own way. */
const LOCALES = ["tr-TR", "et-EE", "en-US"];

/** What differs between machines, the values that are tried, how synchronous work is done under one, and the remedy. */
const SETTINGS = [
  ["time zone", ZONES, inZone, "Use the UTC methods of Date, and give each time that it parses an offset or a Z."],
  ["locale", LOCALES, inLocale, "Name the locale in each call, or use a method that has none, such as toUpperCase()."],
] as const;

/** How many of the traced runs are repeated on each host. */
const RUNS = 400;

/** Runs a function's traced artifacts again as other machines would, and keeps a failure where a result differs. */
export function checkHosts(trial: Trial, traces: readonly Trace[]): void {
  const { reader } = trial;
  const all = traces.flatMap(({ variants }): Run[] => [...variants.values()].flat());
  const runs = [...traces, ...all.filter((_, index) => index % Math.ceil(all.length / RUNS) === 0)];
  const changeIn = ({ artifact, result }: Run) => {
    const outcome = reader.step(artifact);
    const change = outcome.ok ? firstChange(result, outcome.value) : [];
    return change && reader.isSteady(artifact)
      ? { change, deed: outcome.ok ? "gives another result" : "fails" }
      : undefined;
  };
  for (const [setting, hosts, on, fix] of SETTINGS) {
    for (const host of hosts) {
      const faultAt = ({ artifact }: { artifact: JsonValue }): Fault | undefined => {
        const here = reader.step(artifact);
        const there = here.ok && on(host, () => changeIn({ artifact, result: here.value }));
        if (!there) return undefined;
        const { path } = spotAlong(reader.target.space, formatPointer(there.change));
        const blame = blaming(reader, `depends on the host's ${setting}: in ${host} it ${there.deed}.`);
        return { kind: "pure", identity: setting, path, result: here.value, ...blame, fix };
      };
      const changed = on(host, () => runs.find(changeIn));
      if (changed) trial.keepFault(faultAt, faultAt(changed), changed.artifact);
    }
  }
  const isZoneFixed = new Set(ZONES.map((zone) => inZone(zone, () => new Date(0).getTimezoneOffset()))).size === 1;
  if (isZoneFixed && /\bDate\b/.test(`${reader.version.givenUpgrade}`)) {
    const message = "A worker thread cannot change its time zone, so no other was tried. Run the tests in a process.";
    trial.warn({ kind: "time-zone", path: "", message });
  }
}

function inZone<T>(zone: string, work: () => T): T {
  const own = process.env.TZ;
  process.env.TZ = zone;
  try {
    return work();
  } finally {
    if (own === undefined) delete process.env.TZ;
    else process.env.TZ = own;
  }
}

/** A process cannot change its locale, so each function that takes one gets this as its default. */
function inLocale<T>(locale: string, work: () => T): T {
  const undo = LOCALE_TAKERS.map(([owner, name, position]) => {
    const original = Reflect.get(owner, name);
    const filled = (given: unknown[]): unknown[] => {
      const named = [given[position] ?? []].flat().filter((tag) => tag !== "default");
      return named.length > 0 ? given : Object.assign([...given], { [position]: locale });
    };
    const standIn = new Proxy(original, {
      apply: (_, self, given) => Reflect.apply(original, self, filled(given)),
      construct: (_, given, asked) => Reflect.construct(original, filled(given), asked),
    });
    Reflect.set(owner, name, standIn);
    return () => Reflect.set(owner, name, original);
  });
  try {
    return work();
  } finally {
    for (const restore of undo) restore();
  }
}

/** Each with the position of its `locales` parameter. */
const LOCALE_TAKERS = [
  ...[String.prototype, Number.prototype, BigInt.prototype, Date.prototype].flatMap((owner) =>
    Object.getOwnPropertyNames(owner)
      .filter((name) => /locale/i.test(name))
      .map((name) => [owner, name, name === "localeCompare" ? 1 : 0] as const),
  ),
  ...Object.getOwnPropertyNames(Intl)
    .filter((name) => Reflect.get(Intl, name).supportedLocalesOf)
    .map((name) => [Intl, name, 0] as const),
];

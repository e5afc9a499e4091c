import { jsonEqual } from "../../json/equal.js";
import { formatPointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { firstChange } from "./first-change.js";
import { generalPath } from "./general-path.js";
import type { Fault } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Warn } from "./result.js";
import type { Run, Trace } from "./trace/trace.js";
import type { Trial } from "./trial.js";

/** Another machine's settings, under which `run` does synchronous work. */
interface Host {
  readonly setting: "time zone" | "locale";
  readonly name: string;
  run<T>(work: () => T): T;
}

/** One zone on each side of UTC, with daylight saving time and odd offsets. */
const ZONES = ["America/St_Johns", "Pacific/Chatham"];
/** Turkish has its own capital i, Estonian sorts z before t, and all three write numbers and dates their own way. */
const LOCALES = ["tr-TR", "et-EE", "en-US"];

const HOSTS: readonly Host[] = [
  ...ZONES.map((name): Host => ({ setting: "time zone", name, run: (work) => inZone(name, work) })),
  ...LOCALES.map((name): Host => ({ setting: "locale", name, run: (work) => inLocale(name, work) })),
];

/** How many of the traced runs are repeated on each host. */
const RUNS = 400;

/** Runs a function's traced artifacts again as other machines would, and keeps a failure where a result differs. */
export function checkHosts(trial: Trial, traces: readonly Trace[], warn: Warn): void {
  if (traces.length === 0) return;
  const { reader } = trial;
  const all = traces.flatMap((trace): Run[] => [trace, ...[...trace.variants.values()].flat()]);
  const runs = all.filter((_, index) => index % Math.ceil(all.length / RUNS) === 0);
  const isChanged = ({ artifact, result }: Run): boolean => {
    const outcome = reader.step(artifact);
    return (!outcome.ok || !jsonEqual(outcome.value, result)) && reader.isSteady(artifact);
  };
  for (const host of HOSTS) {
    const changed = host.run(() => [...traces, ...runs].find(isChanged));
    const fault = changed && hostFault(reader, host, changed.artifact);
    if (!fault) continue;
    trial.keepFault(({ artifact }) => hostFault(reader, host, artifact), fault, changed.artifact);
    return;
  }
  const isZoneFixed = new Set(ZONES.map((zone) => inZone(zone, () => new Date(0).getTimezoneOffset()))).size === 1;
  if (isZoneFixed && /\bDate\b/.test(`${reader.version.givenUpgrade}`)) {
    const message = "A worker thread cannot change its time zone, so no other was tried. Run the tests in a process.";
    warn({ kind: "time-zone", path: "", message });
  }
}

/** The fault of a step whose result for an artifact is another on that host. */
function hostFault(reader: Reader, host: Host, artifact: JsonValue): Fault | undefined {
  const [here, there] = [reader.step(artifact), host.run(() => reader.step(artifact))];
  const change = here.ok && (there.ok ? firstChange(here.value, there.value) : []);
  if (!here.ok || !change || !reader.isSteady(artifact)) return undefined;
  const { name } = reader.version;
  return {
    kind: "pure",
    identity: host.setting,
    path: generalPath(reader.target.space, formatPointer(change)),
    upgrader: name,
    result: here.value,
    message: `The upgrader of ${name} depends on the host's ${host.setting}: in ${host.name} it ${there.ok ? "gives another result" : "fails"}.`,
    fix:
      host.setting === "locale"
        ? "Name the locale in each call, or use a method that has none, such as toUpperCase()."
        : "Use the UTC methods of Date, and give each time that it parses an offset or a Z.",
  };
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

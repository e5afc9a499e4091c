import { between, boolean, choice, closed, integer, list, map, number, text, word } from "./schemas.js";
import type { Upgrade } from "./upgraders.js";

/** Two schemas, a right function between them, and wrong ones that keep all the data. */
export type Conversion = [old: object, now: object, right: Upgrade, ...wrong: Upgrade[]];

const say = (schema: object, description: string) => ({ ...schema, description });
const count = between(0, 1_000_000);
const from = (minimum: number) => ({ type: "integer", minimum });
const dateTime = { type: "string", format: "date-time" };
const date = { type: "string", format: "date" };
const matching = (pattern: string) => ({ type: "string", pattern });
const price = { type: "number", multipleOf: 0.01, minimum: 0, maximum: 100_000 };
const tuple = (...prefixItems: object[]) => ({
  type: "array",
  prefixItems,
  items: false,
  minItems: prefixItems.length,
});
const address = closed({ street: word, city: word });
const pad = (n: number) => String(n).padStart(2, "0");

/** One field beside an id, with a function of its value. */
function field(old: object, now: object, ...converts: Upgrade[]): Conversion {
  const [before, after] = [old, now].map((members) => Object.keys(members)[0]?.replace("?", "") as string);
  const upgrades = converts.map((convert) => (p) => ({ id: p.id, [after]: convert(p[before]) }));
  return [closed({ id: word, ...old }), closed({ id: word, ...now }), ...upgrades] as Conversion;
}

/** Old fields and the new ones that they become in turn. The wrong function moves each on by one. */
function renamed(old: object, now: object): Conversion {
  const [before, after] = [Object.keys(old), Object.keys(now)];
  const shifted = (by: number) => (p) =>
    Object.fromEntries(after.map((name, at) => [name, p[before[(at + by) % before.length]]]));
  return [closed(old), closed(now), shifted(0), shifted(1)];
}

/** Old values and the new ones that they become in turn. The wrong functions cross the last two, and move each on. */
function table(before: unknown[], after: unknown[], notes: { old?: string; now?: string } = {}): Conversion {
  const crossed = [...after.slice(0, -2), after.at(-1), after.at(-2)];
  const tables = [after, crossed, [...after.slice(1), after[0]]].map(
    (values) => (value) => values[before.indexOf(value)],
  );
  return field(
    { level: { enum: before, description: notes.old } },
    { level: { enum: after, description: notes.now } },
    ...tables,
  );
}

/** An old field that stays, and a new one beside it that is a function of its value. */
function derived(old: object, now: object, ...converts: Upgrade[]): Conversion {
  const [before, after, ...upgrades] = field(old, { ...now, ...old }, ...converts);
  return [before, after, ...upgrades.map((upgrade) => (p) => ({ ...p, ...upgrade(p) }))] as Conversion;
}

/** Milliseconds that are repeated as whole seconds with this description. */
function rounded(description: string, ...roundings: ((seconds: number) => number)[]): Conversion {
  const converts = roundings.map((round) => (ms) => round(ms / 1000));
  return derived({ waitMs: between(1, 1_000_000) }, { waitSeconds: say(integer, description) }, ...converts);
}

const three = { minItems: 3, maxItems: 3 };
const same = (value) => value;
const not = (value) => !value;
const times = (factor: number) => (value) => value * factor;
const opposite = (old: string, now: string) => field({ [old]: boolean }, { [now]: boolean }, not, same);
const alike = (old: string, now: string) => field({ [old]: boolean }, { [now]: boolean }, same, not);
const task = (unit: string) => closed({ [unit]: count, steps: list({ $ref: "#" }) });
const inMs = (p) => ({ timeoutMs: p.timeoutSeconds * 1000, steps: p.steps.map(inMs) });
const node = (pattern: string) => closed({ ref: matching(pattern), kids: list({ $ref: "#" }) });
const prefixed = (p) => ({ ref: `n${p.ref}`, kids: p.kids.map(prefixed) });
const method = (tag: string, value: string, member: string) => closed({ [tag]: { const: value }, [member]: word });

export const CONVERSIONS: Record<string, Conversion> = {
  "names that are respelt": renamed({ first_name: text, last_name: text }, { firstName: text, lastName: text }),
  "names that become synonyms": renamed({ firstName: text, lastName: text }, { givenName: text, familyName: text }),
  "short names": renamed({ lat: number, lng: number }, { latitude: number, longitude: number }),
  "single letters": renamed({ w: count, h: count }, { width: count, height: count }),
  "a sender and a recipient": renamed({ from: word, to: word }, { sender: word, recipient: word }),
  "counts of tokens": renamed(
    { prompt_tokens: count, completion_tokens: count },
    { inputTokens: count, outputTokens: count },
  ),
  "three fields": renamed({ r: count, g: count, b: count }, { red: count, green: count, blue: count }),
  "two times": renamed({ created: dateTime, modified: dateTime }, { createdAt: dateTime, updatedAt: dateTime }),
  "two objects": renamed({ billTo: address, shipTo: address }, { billingAddress: address, shippingAddress: address }),
  "two flags": renamed({ emailOk: boolean, smsOk: boolean }, { allowEmail: boolean, allowSms: boolean }),
  "two lists": renamed({ whitelist: list(word), blacklist: list(word) }, { allow: list(word), deny: list(word) }),
  "fields that only descriptions tell apart": renamed(
    { a: say(word, "The account that is debited"), b: say(word, "The account that is credited") },
    { debitAccount: word, creditAccount: word },
  ),
  "a name that passes to another field": renamed(
    { name: say(text, "Shown on the profile"), login: say(text, "Unique handle for signing in") },
    { label: say(text, "Shown on the profile"), name: say(text, "Unique handle for signing in") },
  ),
  "fields that are nested": [
    closed({ minPrice: count, maxPrice: count }),
    closed({ price: closed({ min: count, max: count }) }),
    (p) => ({ price: { min: p.minPrice, max: p.maxPrice } }),
    (p) => ({ price: { min: p.maxPrice, max: p.minPrice } }),
  ],
  "fields that are swapped for one kind": [
    closed({ kind: choice("sale", "refund"), payer: word, payee: word }),
    closed({ kind: choice("sale", "refund"), payerId: word, payeeId: word }),
    (p) => ({ kind: p.kind, payerId: p.payer, payeeId: p.payee }),
    (p) => ({
      kind: p.kind,
      payerId: p.kind === "sale" ? p.payer : p.payee,
      payeeId: p.kind === "sale" ? p.payee : p.payer,
    }),
  ],
  "an optional field of its own": [
    closed({ fax: word }),
    closed({ contact: closed({ "phone?": word, "fax?": word }) }),
    (p) => ({ contact: { fax: p.fax } }),
    (p) => ({ contact: { phone: p.fax } }),
  ],
  "a tuple with titles": field(
    { at: tuple({ ...number, title: "longitude" }, { ...number, title: "latitude" }) },
    { at: closed({ lat: number, lon: number }) },
    ([lon, lat]) => ({ lat, lon }),
    ([lat, lon]) => ({ lat, lon }),
  ),
  "a tuple with a description": field(
    { at: closed({ lat: number, lng: number }) },
    { coordinates: say(list(number, { minItems: 2, maxItems: 2 }), "GeoJSON order: longitude, then latitude") },
    (p) => [p.lng, p.lat],
    (p) => [p.lat, p.lng],
  ),
  "a tuple that is turned round": field(
    { at: say(tuple(number, number), "[lat, lng]") },
    { at: say(tuple(number, number), "[lng, lat]") },
    ([a, b]) => [b, a],
    same,
  ),
  "a joined name": [
    closed({ firstName: matching("^[A-Z][a-z]+$"), lastName: matching("^[A-Z][a-z]+$") }),
    closed({ fullName: text }),
    (p) => ({ fullName: `${p.firstName} ${p.lastName}` }),
    (p) => ({ fullName: `${p.lastName} ${p.firstName}` }),
  ],
  "a split name": field(
    { name: say(matching("^[A-Z][a-z]+, [A-Z][a-z]+$"), "Family name, given name") },
    { person: closed({ first: word, last: word }) },
    (name) => ({ first: name.split(", ")[1], last: name.split(", ")[0] }),
    (name) => ({ first: name.split(", ")[0], last: name.split(", ")[1] }),
  ),
  "a split size": field(
    { size: matching("^[1-9]\\d{0,3}x[1-9]\\d{0,3}$") },
    { size: closed({ width: count, height: count }) },
    (size) => ({ width: +size.split("x")[0], height: +size.split("x")[1] }),
    (size) => ({ width: +size.split("x")[1], height: +size.split("x")[0] }),
  ),
  "entries of a map": field(
    { headers: map(text) },
    { headers: list(closed({ name: text, value: text })) },
    (headers) => Object.entries(headers).map(([name, value]) => ({ name, value })),
    (headers) => Object.entries(headers).map(([value, name]) => ({ name, value })),
  ),

  "a list": field(
    { steps: list(word) },
    { steps: list(closed({ text: word })) },
    (steps) => steps.map((text) => ({ text })),
    (steps) => steps.map((text) => ({ text })).reverse(),
    (steps) => steps.toSorted().map((text) => ({ text })),
    (steps) => [...steps.slice(1), ...steps.slice(0, 1)].map((text) => ({ text })),
  ),
  "a set that is sorted": field({ tags: list(word, { uniqueItems: true }) }, { labels: list(word) }, (tags) =>
    tags.toSorted(),
  ),
  "a list that is sorted as described": field(
    { sizes: list(count) },
    { sizes: say(list(count), "Sorted ascending") },
    (sizes) => sizes.toSorted((a, b) => a - b),
  ),
  "a list that is turned round": field(
    { log: say(list(word), "Newest first") },
    { log: say(list(word), "Oldest first") },
    (log) => log.toReversed(),
    same,
  ),
  "a text of items": field(
    { path: matching("^[a-z]+(/[a-z]+)*$") },
    { steps: list(word) },
    (path) => path.split("/"),
    (path) => path.split("/").reverse(),
  ),
  "parallel lists": field(
    { rows: list(closed({ label: word, score: count })) },
    { columns: closed({ labels: list(word), scores: list(count) }) },
    (rows) => ({ labels: rows.map((row) => row.label), scores: rows.map((row) => row.score) }),
    (rows) => ({ labels: rows.map((row) => row.label), scores: rows.map((row) => row.score).reverse() }),
  ),
  "lists of one length": field(
    {
      columns: closed({
        labels: list(word, { minItems: 3, maxItems: 3 }),
        scores: list(count, { minItems: 3, maxItems: 3 }),
      }),
    },
    { rows: list(closed({ label: word, score: count })) },
    (p) => p.labels.map((label, at) => ({ label, score: p.scores[at] })),
    (p) => p.labels.map((label, at) => ({ label, score: p.scores[(at + 1) % 3] })),
  ),
  "a list that is parted by a flag": field(
    { tasks: list(closed({ title: word, done: boolean })) },
    { tasks: closed({ completed: list(word), pending: list(word) }) },
    (all) => ({
      completed: all.filter((t) => t.done).map((t) => t.title),
      pending: all.filter((t) => !t.done).map((t) => t.title),
    }),
    (all) => ({
      completed: all.filter((t) => !t.done).map((t) => t.title),
      pending: all.filter((t) => t.done).map((t) => t.title),
    }),
  ),

  "enum values in capitals": table(["open", "in_review", "paid"], ["OPEN", "IN_REVIEW", "PAID"]),
  "enum values that become synonyms": table(["queued", "done", "error"], ["pending", "completed", "failed"]),
  "enum values of one letter": table(["N", "S", "E", "W"], ["north", "south", "east", "west"]),
  "graded enum values": table(["minor", "major", "critical"], ["low", "medium", "high"]),
  "described numbers": table([0, 1, 2], ["draft", "sent", "void"], { old: "0 = draft, 1 = sent, 2 = void" }),
  "numbers that count down": table(["low", "medium", "high"], [3, 2, 1], { now: "1 is the most urgent" }),
  "numbers with no description": table([1, 2, 3], ["low", "medium", "high"]),
  "days of the week": table([0, 1, 2], ["sun", "mon", "tue"], { old: "0 is Sunday, 1 is Monday, 2 is Tuesday" }),
  "an enum value that has its own successor": field(
    { state: choice("open", "cancelled") },
    { state: choice("OPEN", "CANCELLED", "REFUNDED") },
    (state) => state.toUpperCase(),
    (state) => (state === "open" ? "OPEN" : "REFUNDED"),
  ),
  "codes of countries": field(
    { country: choice("DE", "DK", "ES", "EE", "CH") },
    { country: choice("Germany", "Denmark", "Spain", "Estonia", "Switzerland") },
    (code) => ({ DE: "Germany", DK: "Denmark", ES: "Spain", EE: "Estonia", CH: "Switzerland" })[code],
  ),
  "tags of a union": field(
    { pay: { oneOf: [method("kind", "card", "number"), method("kind", "bank", "iban")] } },
    { pay: closed({ type: choice("credit_card", "bank_transfer"), account: word }) },
    (p) => ({ type: p.kind === "card" ? "credit_card" : "bank_transfer", account: p.number ?? p.iban }),
    (p) => ({ type: p.kind === "bank" ? "credit_card" : "bank_transfer", account: p.number ?? p.iban }),
  ),
  "branches that gain a tag": field(
    { to: { oneOf: [closed({ email: word }), closed({ phone: word })] } },
    { to: closed({ channel: choice("email", "phone"), address: word }) },
    (p) => ({ channel: p.email ? "email" : "phone", address: p.email ?? p.phone }),
    (p) => ({ channel: p.email ? "phone" : "email", address: p.email ?? p.phone }),
  ),
  "a tag that becomes a key": field(
    { to: closed({ channel: choice("email", "phone"), address: word }) },
    { to: { oneOf: [closed({ email: word }), closed({ phone: word })] } },
    (p) => ({ [p.channel]: p.address }),
    (p) => ({ [p.channel === "email" ? "phone" : "email"]: p.address }),
  ),
  "a disabled flag": opposite("disabled", "enabled"),
  "a hidden flag": opposite("isHidden", "visible"),
  "a private flag": opposite("private", "isPublic"),
  "an opt-out": opposite("marketingOptOut", "marketingConsent"),
  "a skipped step": opposite("skipValidation", "validate"),
  "a read-only flag": opposite("readOnly", "editable"),
  "a muted flag": opposite("muted", "notificationsEnabled"),
  "an insecure flag": opposite("insecure", "verifyTls"),
  "an ignored case": opposite("ignoreCase", "caseSensitive"),
  "a flag that is respelt": alike("is_active", "active"),
  "a flag that stays negative": alike("noCache", "cacheDisabled"),
  "a flag that is not understood": field({ ignoreErrors: boolean }, { failOnError: boolean }, not),
  "a flag that becomes an enum": field(
    { active: boolean },
    { status: choice("active", "inactive") },
    (on) => (on ? "active" : "inactive"),
    (on) => (on ? "inactive" : "active"),
  ),
  "an enum that becomes a flag": field(
    { visibility: choice("public", "private") },
    { isPrivate: boolean },
    (v) => v === "private",
    (v) => v === "public",
  ),
  "a flag of letters": field(
    { taxable: choice("Y", "N") },
    { taxable: boolean },
    (v) => v === "Y",
    (v) => v === "N",
  ),
  "flags that become items": field(
    { rights: closed({ canRead: boolean, canWrite: boolean }) },
    { rights: list(choice("read", "write")) },
    (p) => [p.canRead && "read", p.canWrite && "write"].filter(Boolean),
    (p) => [p.canWrite && "read", p.canRead && "write"].filter(Boolean),
  ),

  "seconds, by name": field(
    { timeoutSeconds: count },
    { timeoutMs: integer },
    times(1000),
    same,
    times(100),
    (s) => s * 1000 + 1,
  ),
  "minutes, by x-unit": field(
    { ttl: { ...count, "x-unit": "min" } },
    { ttl: { ...integer, "x-unit": "ms" } },
    times(60_000),
    times(6000),
    times(1000),
  ),
  "hours, by description": field(
    { keep: say(count, "How long to keep it, in hours") },
    { retention: say(integer, "Seconds to keep it") },
    times(3600),
    times(360),
  ),
  kibibytes: field({ sizeKiB: count }, { sizeBytes: integer }, times(1024), times(1000)),
  "megabytes of 1024": field({ sizeMb: count }, { sizeBytes: integer }, times(2 ** 20), times(1024)),
  cents: field(
    { price },
    { priceCents: integer },
    (p) => Math.round(p * 100),
    (p) => Math.round(p * 1000),
  ),
  "a percentage": field(
    { discountPercent: between(0, 100) },
    { discount: { ...number, minimum: 0, maximum: 1 } },
    (p) => p / 100,
    (p) => p / 1000,
  ),
  miles: field({ distanceMiles: count }, { distanceKm: number }, times(1.609), (miles) => miles / 1.609),
  temperatures: field(
    { tempF: number },
    { tempC: number },
    (f) => ((f - 32) * 5) / 9,
    (f) => f - (32 * 5) / 9,
    (f) => ((f - 32) * 9) / 5,
  ),
  angles: field(
    { headingDegrees: between(0, 359) },
    { headingRadians: number },
    (d) => (d * Math.PI) / 180,
    (d) => (d * Math.PI) / 360,
  ),
  "a rate": field({ requestsPerSecond: count }, { requestsPerMinute: number }, times(60), (n) => n / 60),
  "units in a map": field(
    { limitsSeconds: map(count) },
    { limitsMs: map(integer) },
    (all) => Object.fromEntries(Object.entries(all).map(([key, s]) => [key, (s as number) * 1000])),
    same,
  ),
  "an amount with its unit": field(
    { wait: closed({ value: count, unit: choice("s", "min", "h") }) },
    { waitSeconds: integer },
    (p) => p.value * { s: 1, min: 60, h: 3600 }[p.unit],
    (p) => p.value * { s: 1, min: 60, h: 3601 }[p.unit],
  ),
  "a duration in text": field(
    { every: matching("^(0|[1-9]\\d{0,3})[smh]$") },
    { everyMs: integer },
    (t) => parseInt(t, 10) * { s: 1e3, m: 6e4, h: 36e5 }[t.at(-1)],
    (t) => parseInt(t, 10) * { s: 1e3, m: 6e4, h: 36e5 }[t.at(-1)] * 10,
  ),
  "an ISO duration": field(
    { minutes: count },
    { length: { type: "string", format: "duration" } },
    (n) => `PT${n}M`,
    (n) => `PT${n}S`,
  ),
  "hours and minutes": field(
    { time: closed({ hours: between(0, 99), minutes: between(0, 59) }) },
    { totalSeconds: integer },
    (p) => p.hours * 3600 + p.minutes * 60,
    (p) => p.hours * 3600 + p.minutes,
  ),
  "a total in parts": field(
    { seconds: count },
    { time: closed({ minutes: count, seconds: count }) },
    (s) => ({ minutes: Math.floor(s / 60), seconds: s % 60 }),
    (s) => ({ minutes: Math.floor(s / 100), seconds: s % 100 }),
  ),
  "a number with a special value": field(
    { ttlSeconds: say(between(-1, 9999), "-1 for no limit") },
    { ttlMs: integer },
    (s) => (s < 0 ? s : s * 1000),
  ),
  "a product": [
    closed({ unitCents: between(1, 999), quantity: between(1, 99) }),
    closed({ totalCents: integer, quantity: between(1, 99) }),
    (p) => ({ totalCents: p.unitCents * p.quantity, quantity: p.quantity }),
  ],
  "a signed amount": field(
    { entry: closed({ amount: count, side: choice("credit", "debit") }) },
    { amount: integer },
    (p) => (p.side === "debit" ? 0 - p.amount : p.amount),
  ),
  "units at every depth": [
    task("timeoutSeconds"),
    closed({ timeoutMs: integer, steps: list({ $ref: "#" }) }),
    inMs,
    function top(p, depth = 0) {
      return { timeoutMs: p.timeoutSeconds * (depth ? 1 : 1000), steps: p.steps.map((step) => top(step, 1)) };
    },
  ],
  "a prefix at every depth": [node("^\\d{4}$"), node("^n?\\d{4}$"), prefixed, (p) => ({ ...p, ref: `n${p.ref}` })],
  "a number that stays": field({ qty: count }, { quantity: from(0) }, same, (n) => n * 2),
  "a number with the same schema": field(
    { retries: integer },
    { retries: integer },
    same,
    (n) => n + 1,
    (n) => 0 - n,
  ),
  "a text that stays": field({ note: text }, { note: text }, same, (note) => JSON.stringify(note)),
  "a page": field(
    { page: say(from(1), "One-based") },
    { pageIndex: say(from(0), "Zero-based") },
    (n) => n - 1,
    same,
    (n) => n + 1,
  ),
  "an index": field(
    { lineIndex: from(0) },
    { line: from(1) },
    (n) => n + 1,
    (n) => n + 2,
  ),
  "an end": field({ last: say(count, "Inclusive") }, { end: say(integer, "Exclusive") }, (n) => n + 1, same),
  "a span": field(
    { span: closed({ start: count, length: between(1, 999) }) },
    { span: closed({ start: count, end: say(integer, "Exclusive") }) },
    (p) => ({ start: p.start, end: p.start + p.length }),
    (p) => ({ start: p.start, end: p.start + p.length - 1 }),
  ),

  "seconds since 1970": field(
    { created: say(between(0, 4e9), "Unix time in seconds") },
    { createdAt: dateTime },
    (s) => new Date(s * 1000).toISOString(),
    (s) => new Date(s).toISOString(),
  ),
  "a time in UTC": field(
    { at: dateTime },
    { at: dateTime },
    (at) => new Date(at).toISOString(),
    (at) => new Date(Date.parse(at) + 3_600_000).toISOString(),
  ),
  "a time to milliseconds": field({ at: dateTime }, { atMs: integer }, Date.parse, (at) => Date.parse(at) * 1000),
  "a date with a layout": field(
    { due: say(matching("^(0[1-9]|1[0-2])/(0[1-9]|1[0-2])/20\\d\\d$"), "DD/MM/YYYY") },
    { due: date },
    (d) => `${d.slice(6)}-${d.slice(3, 5)}-${d.slice(0, 2)}`,
    (d) => `${d.slice(6)}-${d.slice(0, 2)}-${d.slice(3, 5)}`,
  ),
  "a date in parts": field(
    { born: date },
    { born: closed({ year: integer, month: say(integer, "1 is January"), day: integer }) },
    (d) => ({ year: +d.slice(0, 4), month: +d.slice(5, 7), day: +d.slice(8) }),
    (d) => ({ year: +d.slice(0, 4), month: d.slice(5, 7) - 1, day: +d.slice(8) }),
    (d) => ({ year: +d.slice(0, 4), month: +d.slice(8), day: +d.slice(5, 7) }),
  ),
  "parts of a date": field(
    { on: closed({ year: between(2000, 2099), month: between(1, 12), day: between(1, 28) }) },
    { on: date },
    (p) => `${p.year}-${pad(p.month)}-${pad(p.day)}`,
    (p) => new Date(Date.UTC(p.year, p.month, p.day)).toISOString().slice(0, 10),
  ),

  "an old default": field(
    { "retries?": { ...count, default: 3 } },
    { retries: count },
    (n) => n ?? 3,
    (n) => n ?? 0,
  ),
  "a default in words": field(
    { "notify?": say(boolean, "Absent means true.") },
    { notify: boolean },
    (on) => on ?? true,
    Boolean,
  ),
  "a default that changes": field(
    { "mode?": { ...choice("fast", "safe"), default: "fast" } },
    { "mode?": { ...choice("fast", "safe"), default: "safe" } },
    (mode) => mode ?? "fast",
    same,
  ),
  "a default in another unit": field(
    { "waitSeconds?": { ...count, default: 30 } },
    { waitMs: integer },
    (s) => (s ?? 30) * 1000,
    (s) => (s === undefined ? 30 : s * 1000),
  ),
  "a new default": [
    closed({ id: word }),
    closed({ id: word, priority: { ...choice("low", "normal"), default: "normal" } }),
    (p) => ({ ...p, priority: "normal" }),
    (p) => ({ ...p, priority: "low" }),
  ],
  "a new default that old artifacts do not get": [
    closed({ id: word }),
    closed({ id: word, strict: { ...say(boolean, "Off for migrated jobs."), default: true } }),
    (p) => ({ ...p, strict: false }),
  ],

  "a currency that was implied": [
    closed({ amount: say(count, "In euros") }),
    closed({ amount: count, currency: choice("EUR", "USD") }),
    (p) => ({ ...p, currency: "EUR" }),
    (p) => ({ ...p, currency: "USD" }),
  ],

  "basis points": field({ taxPercent: between(0, 100) }, { taxBasisPoints: integer }, times(100), same),
  "a monthly amount": field({ monthlyCents: count }, { annualCents: integer }, times(12), times(52)),
  "a complement": field({ transparency: between(0, 100) }, { opacity: between(0, 100) }, (n) => 100 - n, same),
  "a described difference": [
    closed({ gross: count, fee: count }),
    closed({ fee: count, net: say(integer, "Gross minus fee.") }),
    (p) => ({ fee: p.fee, net: p.gross - p.fee }),
    (p) => ({ fee: p.fee, net: p.gross + p.fee }),
  ],
  "a page's offset": [
    closed({ page: between(1, 99), pageSize: between(1, 99) }),
    closed({ offset: count, limit: count }),
    (p) => ({ offset: (p.page - 1) * p.pageSize, limit: p.pageSize }),
    (p) => ({ offset: p.page * p.pageSize, limit: p.pageSize }),
  ],
  "a count": field(
    { items: list(word) },
    { page: closed({ items: list(word), count }) },
    (items) => ({ items, count: items.length }),
    (items) => ({ items, count: items.length + 1 }),
  ),
  "a sign": field(
    { entry: closed({ kind: choice("sale", "refund"), cents: between(1, 999) }) },
    { cents: say(integer, "Negative for refunds") },
    (p) => (p.kind === "sale" ? p.cents : -p.cents),
    (p) => (p.kind === "sale" ? -p.cents : p.cents),
  ),
  "fields that gain a tag": field(
    { phones: closed({ home: word, work: word }) },
    { phones: list(closed({ type: choice("home", "work"), number: word })) },
    (p) => [
      { type: "home", number: p.home },
      { type: "work", number: p.work },
    ],
    (p) => [
      { type: "work", number: p.home },
      { type: "home", number: p.work },
    ],
  ),
  "items that are tagged with their list's name": [
    closed({ to: list(word), bcc: list(word) }),
    closed({ recipients: list(closed({ address: word, kind: choice("to", "cc", "bcc") })) }),
    ...["bcc", "cc"].map((kind) => (p) => ({
      recipients: [...p.to.map((address) => ({ address, kind: "to" })), ...p.bcc.map((address) => ({ address, kind }))],
    })),
  ] as Conversion,
  "fields that become entries": field(
    { phones: closed({ home: word, work: word }) },
    { phones: map(word) },
    same,
    (p) => ({ home: p.work, work: p.home }),
  ),
  "days since 1970": field(
    { day: say(between(1, 60_000), "Days since the epoch") },
    { day: date },
    ...[0, 1].map((more) => (n) => new Date((n + more) * 864e5).toISOString().slice(0, 10)),
  ),
  "an amount that is repeated, rounded, in another unit": [
    closed({ waitMs: count }),
    closed({ waitMs: count, waitSeconds: count }),
    (p) => ({ ...p, waitSeconds: Math.ceil(p.waitMs / 1000) }),
    (p) => ({ ...p, waitSeconds: Math.ceil(p.waitMs / 100) }),
  ],
  "a length that is rounded down by almost a whole unit": [
    closed({ startMs: between(0, 9), endMs: between(119_990, 119_999) }),
    closed({ startMs: count, endMs: count, durationMinutes: count, endMinutes: count }),
    (p) => ({ ...p, durationMinutes: Math.floor((p.endMs - p.startMs) / 6e4), endMinutes: Math.floor(p.endMs / 6e4) }),
  ],
  "a time with its offset beside it": field(
    { at: closed({ local: matching("^2024-0[1-9]-1\\dT1\\d:00:00$"), utcOffsetMinutes: between(-720, 840) }) },
    { at: dateTime },
    (p) => new Date(Date.parse(`${p.local}Z`) - p.utcOffsetMinutes * 6e4).toISOString(),
    (p) => new Date(Date.parse(`${p.local}Z`) + p.utcOffsetMinutes * 6e4).toISOString(),
  ),
  "rounding up": rounded("Rounded up to the nearest second", Math.ceil, Math.floor, Math.round),
  "rounding down": rounded("Rounded down", Math.floor, Math.ceil, Math.round),
  "rounding to the nearest": rounded("To the nearest whole second", Math.round, Math.floor, Math.ceil),
  "rounding with an exception": rounded("Rounded down, but at least 1", (n) => Math.max(1, Math.floor(n))),
  "words that only sound like rounding": rounded("Background upload to the nearest mirror", Math.floor),
  "a description that is only reworded": field(
    { count: say(count, "Items") },
    { count: say(integer, "Number of items") },
    same,
    (n) => n + 1,
    (n) => n - 1,
  ),
  "a reworded description with a new minimum": field(
    { level: say(count, "Depth") },
    { level: say(from(1), "Nesting level") },
    (n) => n + 1,
  ),
  "a nullable time that gives a flag": derived(
    { deletedAt: { anyOf: [dateTime, { type: "null" }] } },
    { active: boolean },
    (at) => at === null,
    (at) => at !== null,
  ),
  "a nullable time that gives a state": derived(
    { published_at: { ...dateTime, type: ["string", "null"] } },
    { status: choice("draft", "published") },
    (at) => (at ? "published" : "draft"),
    (at) => (at ? "draft" : "published"),
  ),
  "a nullable time that becomes an optional object": field(
    { deletedAt: { anyOf: [dateTime, { type: "null" }] } },
    { "deletion?": closed({ at: dateTime }) },
    (at) => (at ? { at } : undefined),
  ),
  "parallel lists that become a map": field(
    { columns: closed({ names: list(word, { ...three, uniqueItems: true }), scores: list(count, three) }) },
    { scores: map(count) },
    ...[0, 1].map((by) => (p) => Object.fromEntries(p.names.map((name, at) => [name, p.scores[(at + by) % 3]]))),
  ),
  "a map that becomes rows": field(
    { scores: map(count) },
    { rows: list(closed({ name: text, score: count })) },
    (scores) => Object.entries(scores).map(([name, score]) => ({ name, score })),
    (scores) => Object.keys(scores).map((name, at) => ({ name, score: Object.values(scores).at(at - 1) })),
  ),
  "a map of two entries that becomes pairs": field(
    { labels: { ...map(word), maxProperties: 2 } },
    { pairs: list(list(text, { minItems: 2, maxItems: 2 })) },
    Object.entries,
    (labels) => Object.keys(labels).map((name, at) => [name, Object.values(labels).at(at - 1)]),
  ),
  "the rows of a set": field(
    { rows: list(closed({ name: word, score: count }), { uniqueItems: true }) },
    { rows: say(list(closed({ name: word, score: count })), "In no particular order") },
    (rows) => rows.toReversed(),
    (rows) => rows.map(({ name }, at) => ({ name, score: rows.at(at - 1).score })),
  ),
};

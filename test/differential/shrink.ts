import type { Disagreement } from "./family.js";
import type { Schema } from "./schemas.js";

/** Copies of a value with one part dropped, or replaced by a part of itself. */
function* smaller(value: unknown): Generator<unknown> {
  if (typeof value !== "object" || value === null) return;
  const entries = Object.entries(value);
  const rebuilt = (kept: [string, unknown][]) =>
    Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
  for (const [index, [key, member]] of entries.entries()) {
    if (key === "$schema") continue;
    yield rebuilt(entries.toSpliced(index, 1));
    if (/^(allOf|anyOf|oneOf)$/.test(key)) {
      for (const branch of member) yield { ...rebuilt(entries.toSpliced(index, 1)), ...branch };
    }
  }
  for (const [index, [key, member]] of entries.entries()) {
    for (const less of smaller(member)) yield rebuilt(entries.with(index, [key, less]));
  }
}

export function kindOf(fault: string | undefined): string | undefined {
  return fault?.split(":")[0];
}

/** The disagreement as text, with its schemas cut down for as long as the same kind of fault shows. */
export async function describeShrunk({ seed, fault, schemas, recheck }: Disagreement): Promise<string> {
  let best = { fault, schemas };
  for (let previous: typeof best | undefined; best !== previous; ) {
    previous = best;
    const candidates = best.schemas.flatMap((schema, index) =>
      [...smaller(schema)].map((less) => best.schemas.with(index, less as Schema)),
    );
    for (const candidate of candidates) {
      const found = await recheck(candidate).catch(() => undefined);
      if (found === undefined || kindOf(found) !== kindOf(fault)) continue;
      best = { fault: found, schemas: candidate };
      break;
    }
  }
  return [`seed ${seed}: ${best.fault}`, ...best.schemas.map((schema) => `  ${JSON.stringify(schema)}`)].join("\n");
}

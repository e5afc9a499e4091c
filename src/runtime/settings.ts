import { InputError } from "../json/input-error.js";
import { isJsonObject } from "../json/value.js";

/** What each setting may be, by `typeof`. */
export type Settings = Readonly<Record<string, string>>;

/** Refuses what it does not know: a misspelt `upgrade` or `policies` must not pass for one that is not needed. */
export function checkSettings(
  owner: string,
  given: unknown,
  settings: Settings,
  required: readonly string[] = [],
): void {
  if (!isJsonObject(given)) throw new InputError(`${owner} must be an object`);
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(settings, name)) {
      throw new InputError(`${owner} has no setting "${name}"; its settings are ${Object.keys(settings).join(", ")}`);
    }
    if (value !== undefined && (value === null || !settings[name]?.includes(typeof value))) {
      throw new InputError(`"${name}" in ${owner} must be of type ${settings[name]}`);
    }
  }
  const missing = required.find((name) => given[name] === undefined || given[name] === "");
  if (missing !== undefined) throw new InputError(`${owner} needs "${missing}"`);
}

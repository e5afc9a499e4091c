import nodePath, { posix } from "node:path";

/** One entry of the setting `resources`. */
export interface Mapping {
  /** The start of a URI. */
  prefix: string;
  /** Absolute. */
  folder: string;
}

/** The longest prefix first. */
export function mappingsOf(resources: Readonly<Record<string, string>>, root: string): Mapping[] {
  return Object.entries(resources)
    .map(([prefix, folder]) => ({ prefix: asResolved(prefix), folder: nodePath.resolve(root, folder) }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
}

/** Resolving a reference writes its host in small letters and escapes its spaces and accents, so a prefix must too. */
function asResolved(prefix: string): string {
  return /^[^/]+\/\/[^/]/.test(prefix) && URL.canParse(prefix) ? trimmedLike(new URL(prefix).href, prefix) : prefix;
}

const trimmedLike = (href: string, typed: string): string => (typed.endsWith("/") ? href : href.replace(/\/$/, ""));

/** The path that a URI stands for under a mapping. It never lies outside the mapping's folder. */
export function mappedPath({ prefix, folder }: Mapping, uri: string, { join } = nodePath): string | undefined {
  if (!uri.startsWith(prefix)) return undefined;
  try {
    const rest = decodeURIComponent(uri.slice(prefix.length).replace(/\?.*/s, ""));
    const steps = posix.normalize(`/${rest.replaceAll("\\", "/")}`).split("/");
    return rest.includes("\0") ? undefined : join(folder, ...steps);
  } catch {
    return undefined;
  }
}

/** In `file://Order.json` the file's name stands where a host would, so it arrives in small letters. */
export function losesCase({ prefix }: Mapping): boolean {
  return /^[^/]+\/\/$/.test(prefix);
}

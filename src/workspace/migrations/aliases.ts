import { dirname, join, resolve } from "node:path";
import { childAt } from "../../json/pointer.js";
import { parseFile } from "../files/parse.js";
import type { Revision } from "../files/revision.js";

interface Aliases {
  paths?: Record<string, string[]>;
  /** The folder of the file that gives `paths`. */
  folder?: string;
  baseUrl?: string;
}

/** Where a revision's own `tsconfig.json` sends an import that is written in `folder`, in the order to try. */
export function aliasTargets(specifier: string, folder: string, revision: Revision): string[] {
  const file = ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)).find((it) => revision.has(it));
  if (file === undefined) return dirname(folder) === folder ? [] : aliasTargets(specifier, dirname(folder), revision);
  const { paths = {}, baseUrl, folder: home = folder } = aliasesIn(file, revision, []);
  const matches = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === specifier ? { rank: Number.MAX_VALUE, targets } : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return { rank: start.length, targets: targets.map((target) => target.split("*").join(middle)) };
  });
  const targets = matches.sort((a, b) => b.rank - a.rank)[0]?.targets ?? [];
  return [...targets, ...(baseUrl === undefined ? [] : [specifier])].map((target) => resolve(baseUrl ?? home, target));
}

/** A base that is a package is left to esbuild, which reads it from the disk. */
function aliasesIn(file: string, revision: Revision, visited: readonly string[]): Aliases {
  const content = visited.includes(file) ? undefined : revision.read(file);
  if (content === undefined || String(content).trim() === "") return {};
  const { value } = parseFile(file, content, `${revision.nameOf(file)}c`);
  const folder = dirname(file);
  const bases = [childAt(value, "extends") ?? []].flat().map((base) => resolve(folder, String(base)));
  const { paths, baseUrl } = (childAt(value, "compilerOptions") ?? {}) as Aliases;
  return Object.assign(
    {},
    ...bases.map((base) => aliasesIn(revision.has(base) ? base : `${base}.json`, revision, [...visited, file])),
    paths && { paths, folder },
    baseUrl !== undefined && { baseUrl: resolve(folder, baseUrl) },
  );
}

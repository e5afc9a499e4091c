import { fstatSync, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";

export interface Source {
  /** What messages call it. */
  name: string;
  /** Absent for standard input. */
  path: string | undefined;
  /** Its path below the folder that was named, or its base name. */
  relative: string;
  /** Its state when the run began. */
  stats: Pick<Stats, "dev" | "ino" | "mtimeMs">;
  /** Absent for a pipe. */
  size: number | undefined;
}

export interface Sources {
  files: Source[];
  /** Files in folders that were not read, because their names promise something else. */
  skipped: string[];
  hasFolder: boolean;
}

/** JSON and logs, perhaps rotated or compressed, and names with no extension, as Spark and Firehose write them. */
const DATA_FILE = /(?:^[^.]+|\.(?:json|jsonl|jsonlines|ndjson|log))(?:[.-]\d+)*(?:\.gz)?$/i;

export function listSources(paths: readonly string[]): Sources {
  const sources: Sources = { files: [], skipped: [], hasFolder: false };
  const folders = new Set<string>();
  const files = new Map<string, Source>();

  /** A file that is named twice, or again by a link such as `latest.jsonl`, is read once, under its own name. */
  function add(path: string, source: Source): void {
    const earlier = files.get(identityOf(source.stats));
    if (earlier === undefined || source.size === undefined || realpathSync(earlier.name) !== realpathSync(path)) {
      files.set(identityOf(source.stats), source);
      sources.files.push(source);
    } else if (lstatSync(earlier.name).isSymbolicLink()) Object.assign(earlier, source);
  }

  function visit(path: string, relative: string | undefined): void {
    const stats = attempt("read", path, () => statSync(path));
    if (stats.isDirectory()) {
      // Links can lead to a folder twice, or in a circle.
      if (folders.has(identityOf(stats))) return;
      folders.add(identityOf(stats));
      sources.hasFolder = true;
      for (const name of attempt("read", path, () => readdirSync(path)).sort()) {
        if (!name.startsWith(".")) visit(join(path, name), join(relative ?? "", name));
      }
    } else if (relative === undefined || (stats.isFile() && DATA_FILE.test(basename(path)))) {
      add(path, sourceOf(path, relative ?? basename(path), stats));
    } else {
      sources.skipped.push(path);
    }
  }

  for (const path of new Set(paths)) {
    if (path === "-") sources.files.push(sourceOf(undefined, "stdin", fstatSync(0)));
    else visit(path, undefined);
  }
  if (sources.files.length === 0) {
    throw new InputError(`Found no .json, .jsonl, .ndjson or .log file in ${paths.join(", ")}; name the files to read`);
  }
  return sources;
}

/** Equal for two names of one file. */
export function identityOf(stats: Source["stats"]): string {
  return `${stats.dev}:${stats.ino}`;
}

function sourceOf(path: string | undefined, relative: string, stats: Stats): Source {
  const { dev, ino, mtimeMs } = stats;
  const size = stats.isFile() ? stats.size : undefined;
  return { name: path ?? "<stdin>", path, relative, stats: { dev, ino, mtimeMs }, size };
}

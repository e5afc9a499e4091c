import { type BigIntStats, fstatSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import type { InputForm } from "./scanner.js";

export interface Source {
  /** What messages call it. */
  name: string;
  /** Absent for standard input. */
  path: string | undefined;
  /** Its path below the folder that was named, or its base name. */
  relative: string;
  /** As `identityOf` and `stateOf` gave them when the run began. */
  identity: string;
  state: string;
  /** Its permissions, less those that the folders on the way to it withhold. A pipe has all. */
  mode: number;
  gid: number;
  /** Absent for a pipe. */
  size: number | undefined;
}

export interface OpenFile extends Source {
  form: InputForm;
  gzip: boolean;
}

export interface Sources {
  files: Source[];
  /** Files in folders that were not read, because they are hidden or their names promise something else. */
  skipped: string[];
  hasFolder: boolean;
}

/** JSON and logs, perhaps rotated or compressed; names with no extension, as Firehose writes; and Spark's text parts. */
const DATA_FILE = /(?:^[^.]+|^part-\d.*\.txt|\.(?:json|jsonl|jsonlines|ndjson|log))(?:[.-]\d+)*(?:\.gz)?$/i;

export function listSources(paths: readonly string[]): Sources {
  const sources: Sources = { files: [], skipped: [], hasFolder: false };
  const folders = new Set<string>();
  const files = new Map<string, Source>();

  /** A file that is named twice, or again by a link such as `latest.jsonl`, is read once, under its own name. */
  function add(path: string, source: Source): void {
    const earlier = files.get(source.identity);
    if (earlier === undefined || source.size === undefined || realpathSync(earlier.name) !== realpathSync(path)) {
      files.set(source.identity, source);
      sources.files.push(source);
    } else if (lstatSync(earlier.name).isSymbolicLink()) Object.assign(earlier, source);
  }

  function visit(path: string, relative: string | undefined, reach = 0o777): void {
    const stats = attempt("read", path, () => statSync(path, { bigint: true }));
    if (stats.isDirectory()) {
      // Links can lead to a folder twice, or in a circle. Some network drives give every folder the same number.
      const real = realpathSync(path);
      if (folders.has(real)) return;
      folders.add(real);
      sources.hasFolder = true;
      const within = reach & (Number(stats.mode & 0o111n) * 7);
      for (const name of attempt("read", path, () => readdirSync(path)).sort()) {
        if (!name.startsWith(".")) visit(join(path, name), join(relative ?? "", name), within);
        else if (DATA_FILE.test(name)) sources.skipped.push(join(path, name));
      }
    } else if (relative === undefined || (stats.isFile() && DATA_FILE.test(basename(path)))) {
      add(path, sourceOf(path, relative ?? basename(path), stats, reach));
    } else {
      sources.skipped.push(path);
    }
  }

  for (const path of new Set(paths)) {
    if (path === "-") sources.files.push(sourceOf(undefined, "stdin", fstatSync(0, { bigint: true }), 0o777));
    else visit(path, undefined);
  }
  if (sources.files.length === 0) {
    throw new InputError(`Found no .json, .jsonl, .ndjson or .log file in ${paths.join(", ")}; name the files to read`);
  }
  return sources;
}

/** A pipe counts as empty. */
export function knownBytes(sources: readonly Source[]): number {
  return sources.reduce((sum, { size }) => sum + (size ?? 0), 0);
}

/** Equal for two names of one file. Windows numbers its files with more digits than a double holds. */
export function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

/** Differs once a file has been written to, or replaced. */
export function stateOf(stats: BigIntStats): string {
  return `${identityOf(stats)}:${stats.size}:${stats.mtimeNs}`;
}

function sourceOf(path: string | undefined, relative: string, stats: BigIntStats, reach: number): Source {
  return {
    name: path ?? "<stdin>",
    path,
    relative,
    identity: identityOf(stats),
    state: stateOf(stats),
    mode: stats.isFile() ? Number(stats.mode) & reach : 0o777,
    gid: Number(stats.gid),
    size: stats.isFile() ? Number(stats.size) : undefined,
  };
}

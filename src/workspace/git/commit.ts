import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../json/input-error.js";
import { ancestorsOf, displayName, isWithin, readIfPresent } from "../files/disk.js";
import { mayHoldSchema, type Revision, UNSEARCHED_FOLDERS } from "../files/revision.js";
import { git, readBlobs, records } from "./git.js";

const LINK = "120000";
const SUBMODULE = "160000";
/** As many as Linux follows. */
const MAX_LINKS = 40;

/** The files of one commit. They are read from git's objects, so the state of the index cannot hide a change. */
export class Commit implements Revision {
  readonly #entries = new Map<string, { mode: string; id: string }>();
  readonly #blobs = new Map<string, Buffer>();
  readonly #submodules = new Map<string, Commit>();
  #ignored: Set<string> | undefined;

  constructor(
    readonly top: string,
    id: string,
    /** What its files' names start with. */
    private readonly label: string,
  ) {
    for (const record of records(git(top, ["ls-tree", "-r", "-z", id]))) {
      const tab = record.indexOf("\t");
      const [mode, , object] = record.slice(0, tab).split(" ") as [string, string, string];
      this.#entries.set(join(top, record.slice(tab + 1)), { mode, id: object });
    }
  }

  /** What no revision holds, such as an installed package, is read from the disk. */
  read(path: string): Buffer | undefined {
    const [commit, real] = this.#follow(path);
    const id = commit.#entries.get(real)?.id;
    if (id === undefined) return existsSync(real) && commit.isUnversioned(real) ? readIfPresent(real) : undefined;
    commit.prefetch([real]);
    return commit.#blobs.get(id);
  }

  has(path: string): boolean {
    const [commit, real] = this.#follow(path);
    return commit.#entries.has(real);
  }

  list(folder: string, above: readonly string[] = []): string[] {
    const [commit, real] = this.#follow(folder);
    if (above.includes(real)) return [];
    const prefix = join(real, sep);
    return [...commit.#entries].flatMap(([entry, { mode }]) => {
      if (!entry.startsWith(prefix)) return [];
      const rest = entry.slice(prefix.length);
      if (rest.split(sep).some((name) => UNSEARCHED_FOLDERS.has(name))) return [];
      const path = join(folder, rest);
      if (mode === SUBMODULE) return existsSync(join(entry, ".git")) ? this.list(path, [...above, real]) : [];
      if (mode === LINK && !this.has(path)) return this.list(path, [...above, real]);
      return mayHoldSchema(path) ? [path] : [];
    });
  }

  /** Whether a file of the working tree lies outside the repository, or is one that git ignores. */
  isUnversioned(path: string): boolean {
    if (!isWithin(this.top, path)) return true;
    const options = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    this.#ignored ??= new Set(records(git(this.top, ["ls-files", ...options])).map((name) => resolve(this.top, name)));
    return ancestorsOf(path).some((ancestor) => this.#ignored?.has(ancestor));
  }

  nameOf(path: string): string {
    return `${this.label}:${displayName(path)}`;
  }

  /** Reads many files with one process. */
  prefetch(paths: readonly string[]): void {
    const ids = paths.flatMap((path) => this.#entries.get(path)?.id ?? []).filter((id) => !this.#blobs.has(id));
    for (const [index, blob] of readBlobs(this.top, ids).entries()) this.#blobs.set(ids[index] as string, blob);
  }

  /** Where a path led at the time, through symbolic links and into submodules. */
  #follow(path: string, links = 0): [Commit, string] {
    const step = ancestorsOf(path).find((ancestor) => this.#entries.has(ancestor));
    const entry = step === undefined ? undefined : this.#entries.get(step);
    if (step === undefined || entry === undefined) return [this, path];
    if (entry.mode === SUBMODULE) return this.#submodule(step, entry.id).#follow(path, links);
    if (entry.mode !== LINK) return [this, path];
    if (links === MAX_LINKS) throw new InputError(`Cannot read ${this.nameOf(path)}: its symbolic links form a loop`);
    if (!this.#blobs.has(entry.id)) {
      this.prefetch([...this.#entries].filter(([, { mode }]) => mode === LINK).map(([link]) => link));
    }
    const target = resolve(dirname(step), String(this.#blobs.get(entry.id)), relative(step, path));
    return isWithin(this.top, target) ? this.#follow(target, links + 1) : [this, target];
  }

  #submodule(folder: string, id: string): Commit {
    if (!existsSync(join(folder, ".git"))) {
      throw new InputError(
        `The submodule ${displayName(folder)} is not checked out. Run "git submodule update --init".`,
      );
    }
    const commit = this.#submodules.get(folder) ?? new Commit(folder, id, this.label);
    this.#submodules.set(folder, commit);
    return commit;
  }
}

/** Every file that is committed, staged or waiting to be added. */
export function versionedFiles(top: string): string[] {
  const names = records(git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  return names.map((name) => join(top, name)).filter(mayHoldSchema);
}

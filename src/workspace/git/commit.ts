import { hash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { remembered } from "../../collections/once.js";
import { InputError } from "../../json/input-error.js";
import { ancestorsOf, displayName, isWithin, readIfPresent } from "../files/disk.js";
import { orNothing } from "../files/file-error.js";
import { lfsObjectOf } from "../files/lfs.js";
import { mayHoldSchema, type Revision, UNSEARCHED_FOLDERS, workingTree } from "../files/revision.js";
import { commitEntries, type Entries, type Entry, foldersOf, hasId, LINK, readIndex, SUBMODULE } from "./entries.js";
import { git, readBlobs, records, tryGit } from "./git.js";

/** As many as Linux follows. */
const MAX_LINKS = 40;

/**
 * A submodule whose files cannot be read: it is gone now, or it is not checked out at the commit that the index names.
 * In that case it is `bumped` where the index names another commit than this one does.
 */
export type Unavailable = "removed" | "bumped" | "unchanged";

/** The files of one commit. They are read from git's objects, so the state of the index cannot hide a change. */
export class Commit implements Revision {
  readonly #entries: Entries;
  readonly #blobs = new Map<string, Buffer>();
  readonly #submodules = new Map<string, Commit | Unavailable>();
  readonly #lists = new Map<string, string[]>();
  readonly #byMode = new Map<string, [string, Entry][]>();
  #folders: Map<string, string[]> | undefined;
  #ignored: Set<string> | undefined;
  #index: Entries | undefined;

  constructor(
    readonly top: string,
    source: string | Entries,
    /** What its files' names start with. */
    private readonly label: string,
  ) {
    this.#entries = typeof source === "string" ? commitEntries(top, source) : source;
  }

  /** Of every file, link and submodule. */
  get paths(): string[] {
    return [...this.#entries.keys()];
  }

  /** What no revision holds, such as an installed package, is read from the disk. */
  read(path: string): Buffer | undefined {
    const [commit, real] = this.#follow(path);
    const id = commit.#entries.get(real)?.id;
    if (id === undefined) return this.isOnlyOnDisk(path) ? readIfPresent(real) : undefined;
    commit.prefetch([real]);
    const blob = commit.#blobs.get(id);
    const object = blob && lfsObjectOf(blob);
    return object === undefined ? blob : (commit.#largeFile(real, object) ?? blob);
  }

  has(path: string): boolean {
    const [commit, real] = this.#follow(path);
    const entry = commit.#entries.get(real);
    return entry !== undefined && entry.mode !== SUBMODULE;
  }

  list(folder: string): string[] {
    return remembered(this.#lists, folder, () => this.#walk(folder, []).sort());
  }

  entries(folder: string): string[] {
    const [commit, real] = this.#follow(folder);
    return commit.#namesIn(real).toSorted();
  }

  /** Whether a file is on the disk and in no revision: it lies outside the repository, or git ignores it. */
  isOnlyOnDisk(path: string): boolean {
    const [commit, real] = this.#follow(path);
    return !commit.#entries.has(real) && existsSync(real) && commit.isUnversioned(real);
  }

  /** The submodules, at any depth, whose files cannot be read. */
  unavailableSubmodules(): { path: string; why: Unavailable }[] {
    return this.#withMode(SUBMODULE).flatMap(([path, { id }]) => {
      const submodule = this.#submodule(path, id);
      return typeof submodule === "string" ? [{ path, why: submodule }] : submodule.unavailableSubmodules();
    });
  }

  nameOf(path: string): string {
    return `${this.label}:${displayName(path)}`;
  }

  /** `present` gives a file as it is today. Most are as they were, and to see that is quicker than to ask git. */
  prefetch(paths: readonly string[], present = onDisk): void {
    const ids: string[] = [];
    for (const path of paths) {
      const entry = this.#entries.get(path);
      if (entry === undefined || entry.mode === SUBMODULE || this.#blobs.has(entry.id)) continue;
      const content = present(path);
      if (content && hasId(content, entry.id)) this.#blobs.set(entry.id, content);
      else ids.push(entry.id);
    }
    for (const [index, blob] of readBlobs(this.top, ids).entries()) this.#blobs.set(ids[index] as string, blob);
  }

  /** Whether a path of the working tree lies outside the repository, or is one that git ignores. */
  isUnversioned(path: string): boolean {
    if (!isWithin(this.top, path)) return true;
    const options = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    this.#ignored ??= new Set(records(git(this.top, ["ls-files", ...options])).map((name) => resolve(this.top, name)));
    return ancestorsOf(path).some((ancestor) => this.#ignored?.has(ancestor));
  }

  /** `above` are the folders on the way to this one, to which a symbolic link may lead back. */
  #walk(folder: string, above: readonly string[]): string[] {
    const [commit, real] = this.#follow(folder);
    if (above.includes(real)) return [];
    return commit.#namesIn(real).flatMap((name) => {
      const [path, own] = [join(folder, name), join(real, name)];
      const entry = commit.#entries.get(own);
      if (UNSEARCHED_FOLDERS.has(name)) return [];
      if (entry?.mode === SUBMODULE && typeof commit.#submodule(own, entry.id) === "string") return [];
      const isFile = entry !== undefined && entry.mode !== SUBMODULE && (entry.mode !== LINK || this.has(path));
      if (!isFile) return this.#walk(path, [...above, real]);
      return mayHoldSchema(path) ? path : [];
    });
  }

  #namesIn(folder: string): string[] {
    this.#folders ??= foldersOf(this.#entries);
    return this.#folders.get(folder) ?? [];
  }

  #withMode(mode: string): [string, Entry][] {
    return remembered(this.#byMode, mode, () => [...this.#entries].filter(([, entry]) => entry.mode === mode));
  }

  /** A file that Git LFS stores: from the working tree if it is the same there, or else from what was downloaded. */
  #largeFile(path: string, object: string): Buffer | undefined {
    const present = readIfPresent(path);
    if (present && hash("sha256", present) === object) return present;
    const store = resolve(this.top, git(this.top, ["rev-parse", "--git-common-dir"]).toString().trim());
    return readIfPresent(join(store, "lfs", "objects", object.slice(0, 2), object.slice(2, 4), object));
  }

  /** Where a path led at the time, through symbolic links and into submodules. */
  #follow(path: string, links = 0): [Commit, string] {
    const step = this.#entries.has(path) ? path : ancestorsOf(path).find((ancestor) => this.#entries.has(ancestor));
    const entry = step === undefined ? undefined : this.#entries.get(step);
    if (step === undefined || entry === undefined) return this.#followInstalled(path, links);
    if (entry.mode === SUBMODULE) {
      const submodule = this.#submodule(step, entry.id);
      if (submodule === "bumped") throw notCheckedOut(step);
      return typeof submodule === "string" ? [this, path] : submodule.#follow(path, links);
    }
    if (entry.mode !== LINK) return [this, path];
    if (links >= MAX_LINKS) throw new InputError(`Cannot read ${this.nameOf(path)}: its symbolic links form a loop`);
    if (!this.#blobs.has(entry.id)) {
      this.prefetch(this.#withMode(LINK).map(([link]) => link));
    }
    const target = resolve(dirname(step), String(this.#blobs.get(entry.id)), relative(step, path));
    return isWithin(this.top, target) ? this.#follow(target, links + 1) : [this, target];
  }

  /** A package manager links a workspace's packages into `node_modules`, and git does hold their files. */
  #followInstalled(path: string, links: number): [Commit, string] {
    const real = path.split(sep).includes("node_modules") && existsSync(path) ? realpathSync.native(path) : path;
    return real !== path && isWithin(this.top, real) ? this.#follow(real, links + 1) : [this, path];
  }

  #submodule(folder: string, id: string): Commit | Unavailable {
    return remembered(this.#submodules, folder, () => this.#openSubmodule(folder, id));
  }

  #openSubmodule(folder: string, id: string): Commit | Unavailable {
    this.#index ??= readIndex(this.top).entries;
    const staged = this.#index.get(folder);
    const isBumped = staged?.mode === SUBMODULE && staged.id !== id;
    if (existsSync(join(folder, ".git"))) {
      const isBehind = isBumped && tryGit(folder, ["rev-parse", "HEAD"]).output.toString().trim() === id;
      return isBehind ? "bumped" : new Commit(folder, id, this.label);
    }
    if (staged?.mode !== SUBMODULE || !(staged.isSkipped || existsSync(folder))) return "removed";
    return isBumped ? "bumped" : "unchanged";
  }
}

const onDisk = (path: string): Buffer | undefined =>
  workingTree.has(path) ? orNothing(() => workingTree.read(path)) : undefined;

export function notCheckedOut(submodule: string): InputError {
  return new InputError(
    `The submodule ${displayName(submodule)} is at another commit than at the merge base, and that commit is not ` +
      'checked out. Run "git submodule update --init --recursive".',
  );
}

import { remembered } from "../../collections/once.js";
import type { Side } from "../../compat/options.js";
import type { Form } from "../../runtime/form.js";
import type { SchemaNode } from "../../schema/node.js";
import { readTypeFolder, readTypeFolders, type TypeFolder } from "../../workspace/layout.js";
import { digestOf, hadDigest } from "../../workspace/lock/digest.js";
import { readLock } from "../../workspace/lock/file.js";
import type { Lock } from "../../workspace/lock/format.js";
import { loadMigrations, type Migration } from "../../workspace/migrations/load.js";
import { nodeOf, type Reading, SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { exclusionsOf } from "../../workspace/schemas/selection.js";
import type { Project } from "../../workspace/settings/project.js";

/** A type of `schemas/` with its contract, if it has one. */
export class VersionedType {
  readonly type: string;
  readonly retired: ReadonlySet<string>;
  readonly #sides = new Map<string, Side>();

  constructor(
    readonly layout: TypeFolder,
    readonly migration: Migration | undefined,
    readonly files: SchemaFiles,
  ) {
    this.type = layout.type;
    this.retired = layout.retired;
  }

  /** Whether somebody set it up for releases, rather than just naming files after versions. */
  get isManaged(): boolean {
    const { next, normalized, releases } = this.layout;
    return Boolean(this.migration || next || normalized || releases.length > 0);
  }

  /** The supported versions' schemas. */
  get schemas(): Map<string, SchemaNode> {
    return new Map(this.layout.versions.map(({ version, path }) => [version.text, nodeOf(this.side(path))]));
  }

  /** A file of this type, read as the contract reads it: what the gate proves must be what the boundary does. */
  side(path: string): Side {
    return remembered(this.#sides, path, () => this.files.side(path, this.optionsOf(path)));
  }

  optionsOf(path: string): Reading | undefined {
    const options = this.#formOf(path)?.options;
    return options && { dialect: options.dialect, formats: options.formats ?? "assert" };
  }

  digest(path: string): string {
    return digestOf(this.side(path), this.files.readingOf(path, this.optionsOf(path)).dialect);
  }

  hadDigest(path: string, digest: string): boolean {
    return hadDigest(this.side(path), digest, this.files.readingOf(path, this.optionsOf(path)).dialect);
  }

  /** A version that the contract does not have yet is read as its newest is. */
  #formOf(path: string): Form | undefined {
    const contract = this.migration?.contract;
    if (path === this.layout.normalized) return contract?.normalized;
    const name = this.layout.versions.find((file) => file.path === path)?.version.text;
    return contract?.table.get(name) ?? contract?.newest;
  }
}

/** Every type that has files in `schemas/`, releases in the lock file or a contract in `migrations/`. */
export async function loadTypes(project: Project): Promise<VersionedType[]> {
  return typesOf(await loadMigrations(project.root), new SchemaFiles(project), readLock(project.root));
}

export function typesOf(loaded: readonly Migration[], files: SchemaFiles, lock: Lock): VersionedType[] {
  const { project } = files;
  const migrations = new Map(loaded.map((each) => [each.contract.type, each]));
  const folders = readTypeFolders(project, lock);
  const isExcluded = exclusionsOf(project);
  const withoutFiles = [...migrations.keys()]
    .filter((name) => !folders.some(({ type }) => type === name))
    .map((type) => readTypeFolder(project, type, lock))
    .filter(({ folder }) => !isExcluded(folder));
  return [...folders, ...withoutFiles].map((layout) => new VersionedType(layout, migrations.get(layout.type), files));
}

import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { remembered } from "../../collections/once.js";
import type { Side } from "../../compat/options.js";
import { InputError } from "../../json/input-error.js";
import { childAt } from "../../json/pointer.js";
import type { SchemaDocument } from "../../schema/document.js";
import type { SchemaNode } from "../../schema/node.js";
import type { SchemaOptions } from "../../schema/options.js";
import { SchemaSet } from "../../schema/schema-set.js";
import { isFolder } from "../files/disk.js";
import { parseFile } from "../files/parse.js";
import { type Revision, workingTree } from "../files/revision.js";
import { baseOf } from "../settings/globs.js";
import { type Project, policiesOf } from "../settings/project.js";
import type { Policy } from "../settings/settings.js";
import { IdIndex } from "./id-index.js";
import { losesCase, type Mapping, mappedPath, mappingsOf } from "./resources.js";

export type Reading = Pick<SchemaOptions, "dialect" | "formats">;

const EXTENSIONS = ["", ".json", ".yaml", ".yml"];

/** The schema files of one revision, each read once. References between them never leave the revision. */
export class SchemaFiles {
  readonly policyOf: (path: string) => Policy;
  readonly #contents = new Map<string, Buffer | undefined>();
  readonly #documents = new Map<string, SchemaDocument>();
  readonly #mappings: Mapping[];
  readonly #ids: IdIndex;
  #latest: SchemaDocument | undefined;

  /** `searched` are folders in which a reference may find a file by its `$id`, beside the project's own. */
  constructor(
    readonly project: Project,
    readonly revision: Revision = workingTree,
    searched: readonly string[] = [],
    /** The revision that this one is compared with. */
    private readonly later?: SchemaFiles,
  ) {
    const { root, settings } = project;
    this.policyOf = policiesOf(project);
    this.#mappings = mappingsOf(settings.resources ?? {}, root);
    const folders = (): string[] => ["schemas", ...(settings.paths ?? [])].map((path) => baseOf(path, root));
    this.#ids = new IdIndex(this, () => [...searched, ...folders()]);
  }

  content(path: string): Buffer | undefined {
    return remembered(this.#contents, path, () => this.revision.read(path));
  }

  document(path: string): SchemaDocument {
    return remembered(this.#documents, path, () => {
      const [content, name] = [this.content(path), this.revision.nameOf(path)];
      if (!content) throw new InputError(`Cannot read ${name}: ${isFolder(path) ? "it is a folder" : "no such file"}`);
      // Versions of one schema are mostly read one after the other.
      this.#latest = parseFile(path, content, name, (this.later ?? this).#documents.get(path) ?? this.#latest);
      return this.#latest;
    });
  }

  /** How a file is read. `options` are its contract's: what the gate proves must be what the boundary does. */
  readingOf(path: string, options: SchemaOptions = {}): Reading {
    const policy = this.policyOf(path);
    return { dialect: policy.dialect ?? options.dialect, formats: options.formats ?? policy.formats ?? "assert" };
  }

  /** A file in a set of its own, since versions of one schema often share an `$id`. */
  side(path: string, options?: SchemaOptions): Side {
    const document = this.document(path);
    const set = new SchemaSet({
      ...this.readingOf(path, options),
      load: (uri) => {
        const found = this.resolve(uri, path);
        return found === undefined ? undefined : this.document(found);
      },
    });
    set.add(document);
    return { set, document };
  }

  /** The file that a URI means, within the schema at `entry` and all that it refers to. */
  resolve(uri: string, entry: string): string | undefined {
    const located = this.#locate(uri);
    if (located !== undefined) return located;
    // Where the draft is given, an unknown `$schema` is not worth a search of the folders.
    const metaSchema = this.policyOf(entry).dialect && String(childAt(this.document(entry).value, "$schema"));
    return uri === metaSchema?.replace(/#$/, "") ? undefined : this.#ids.find(uri, entry);
  }

  #locate(uri: string): string | undefined {
    const present = (path: string | undefined): string | undefined =>
      path && EXTENSIONS.map((extension) => path + extension).find((each) => this.content(each) !== undefined);
    for (const mapping of this.#mappings) {
      const path = mappedPath(mapping, uri);
      const found = present(path) ?? (path && losesCase(mapping) ? present(this.#respelt(path, mapping)) : undefined);
      if (found !== undefined) return found;
    }
    return present(localPath(uri));
  }

  /** A path whose first step below the mapping's folder is spelt as that folder has it. */
  #respelt(path: string, { folder }: Mapping): string | undefined {
    const [first, ...rest] = relative(folder, path).split(sep);
    const isMeant = (name: string): boolean => EXTENSIONS.some((extension) => name.toLowerCase() === first + extension);
    const [name, rival] = this.revision.entries(folder).filter(isMeant);
    return name === undefined || rival !== undefined ? undefined : join(folder, name, ...rest);
  }
}

/** The path that a document was read from, if it was read from one. */
export function localPath(uri: string): string | undefined {
  try {
    return /^file:/i.test(uri) && !uri.includes("%00") ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

/** The compiled schema of a side. */
export function nodeOf({ set, document, fragment }: Side): SchemaNode {
  return set.compile(document, fragment);
}

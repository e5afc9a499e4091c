import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Side } from "../../compat/options.js";
import { InputError } from "../../json/input-error.js";
import { childAt } from "../../json/pointer.js";
import type { SchemaDocument } from "../../schema/document.js";
import type { SchemaOptions } from "../../schema/options.js";
import { SchemaSet } from "../../schema/schema-set.js";
import { isFolder } from "../files/disk.js";
import { parseFile } from "../files/parse.js";
import { type Revision, workingTree } from "../files/revision.js";
import { baseOf } from "../settings/globs.js";
import { type Project, policiesOf } from "../settings/project.js";
import type { Policy } from "../settings/settings.js";
import { IdIndex } from "./id-index.js";

const EXTENSIONS = ["", ".json", ".yaml", ".yml"];

/** The schema files of one revision, each read once. References between them never leave the revision. */
export class SchemaFiles {
  readonly policyOf: (path: string) => Policy;
  readonly #contents = new Map<string, Buffer | undefined>();
  readonly #documents = new Map<string, SchemaDocument>();
  readonly #mappings: [prefix: string, folder: string][];
  readonly #ids: IdIndex;

  /** `searched` are folders in which a reference may find a file by its `$id`, beside the project's own. */
  constructor(
    readonly project: Project,
    readonly revision: Revision = workingTree,
    searched: readonly string[] = [],
  ) {
    const { root, settings } = project;
    this.policyOf = policiesOf(project);
    this.#mappings = Object.entries(settings.resources ?? {}).sort(([a], [b]) => b.length - a.length);
    const folders = (): string[] => ["schemas", ...(settings.paths ?? [])].map((path) => baseOf(path, root));
    this.#ids = new IdIndex(this, () => [...searched, ...folders()]);
  }

  content(path: string): Buffer | undefined {
    if (!this.#contents.has(path)) this.#contents.set(path, this.revision.read(path));
    return this.#contents.get(path);
  }

  document(path: string): SchemaDocument {
    let document = this.#documents.get(path);
    if (document === undefined) {
      const content = this.content(path);
      const name = this.revision.nameOf(path);
      if (content === undefined) {
        throw new InputError(`Cannot read ${name}: ${isFolder(path) ? "it is a folder" : "no such file"}`);
      }
      document = parseFile(path, content, name);
      this.#documents.set(path, document);
    }
    return document;
  }

  /** A file in a set of its own, since versions of one schema often share an `$id`. */
  side(path: string, options: SchemaOptions = {}): Side {
    const policy = this.policyOf(path);
    const document = this.document(path);
    const dialect = policy.dialect ?? options.dialect;
    // Where the draft is given, an unknown `$schema` is not worth a search of the folders.
    const metaSchema = dialect && String(childAt(document.value, "$schema")).replace(/#$/, "");
    const set = new SchemaSet({
      dialect,
      formats: options.formats ?? policy.formats,
      load: (uri) => {
        const found = this.#locate(uri) ?? (uri === metaSchema ? undefined : this.#ids.find(uri, path));
        return found === undefined ? undefined : this.document(found);
      },
    });
    set.add(document);
    return { set, document };
  }

  #locate(uri: string): string | undefined {
    const present = (path: string): string | undefined =>
      EXTENSIONS.map((extension) => path + extension).find((candidate) => this.content(candidate) !== undefined);
    for (const [prefix, folder] of this.#mappings) {
      if (!uri.startsWith(prefix)) continue;
      const rest = localPath(`file:///${uri.slice(prefix.length)}`)?.replace(/^[\\/]+/, "");
      const found = rest === undefined ? undefined : present(join(resolve(this.project.root, folder), rest));
      if (found !== undefined) return found;
    }
    const path = localPath(uri);
    return path && present(path);
  }
}

/** The path that a document was read from, if it was read from one. */
export function localPath(uri: string): string | undefined {
  try {
    return uri.includes("%00") ? undefined : fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

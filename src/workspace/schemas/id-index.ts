import { dirname, posix, relative, resolve, sep } from "node:path";
import { append } from "../../collections/groups.js";
import { remembered } from "../../collections/once.js";
import { InputError } from "../../json/input-error.js";
import type { SchemaDocument } from "../../schema/document.js";
import { resolveUri } from "../../schema/resource.js";
import { orNothing } from "../files/file-error.js";
import { idOf } from "../files/parse.js";
import type { Revision } from "../files/revision.js";

/** The files of one revision. */
interface Files {
  readonly revision: Revision;
  content(path: string): Buffer | undefined;
  document(path: string): SchemaDocument;
}

/** Finds a file by the `$id` at its root. Folders are searched only when a reference needs it, and then once. */
export class IdIndex {
  readonly #byFolder = new Map<string, Map<string, string[]>>();

  constructor(
    private readonly files: Files,
    private readonly folders: () => string[],
  ) {}

  /** Where several files have the id, as copies under `v1/` and `v2/` do, `entry` means the nearest. */
  find(uri: string, entry: string): string | undefined {
    const mirrored = this.#mirrored(uri, entry);
    if (mirrored !== undefined && (this.#idOf(mirrored) ?? uri) === uri) return mirrored;
    // A pipe, as in `diff <(git show …) new.json`, has no folder to search.
    const own = this.files.revision.has(entry) ? [dirname(entry)] : [];
    for (const folders of [own, this.folders()]) {
      const distance = (path: string): number => relative(entry, path).split(sep).length;
      const holders = new Set(folders.flatMap((folder) => this.#indexOf(folder).get(uri) ?? []));
      const [nearest, rival] = [...holders].sort((a, b) => distance(a) - distance(b));
      if (nearest === undefined) continue;
      if (rival === undefined || distance(rival) > distance(nearest)) return nearest;
      const [one, other] = [nearest, rival].map((path) => this.files.revision.nameOf(path));
      throw new InputError(
        `${this.files.revision.nameOf(entry)} refers to ${uri}, which is the id of both ${one} and ${other}. ` +
          'Give each its own, or map the URI to one of them under "resources" in schemaferry.json.',
      );
    }
    return undefined;
  }

  #idOf(path: string): string | undefined {
    // A file that nothing refers to may hold anything.
    return orNothing(() => {
      if (this.files.content(path)?.includes("id") !== true) return undefined;
      const { value, uri } = this.files.document(path);
      const id = idOf(value);
      return id === undefined ? undefined : resolveUri(id, uri);
    });
  }

  /** Files mostly lie to each other as their ids do, which spares the search. */
  #mirrored(uri: string, entry: string): string | undefined {
    const own = this.#idOf(entry);
    if (own === undefined) return undefined;
    const [from, to] = [new URL(own), new URL(uri)];
    if (from.host === "" || from.host !== to.host) return undefined;
    const path = resolve(dirname(entry), posix.relative(posix.dirname(from.pathname), to.pathname));
    return this.files.content(path) === undefined ? undefined : path;
  }

  #indexOf(folder: string): Map<string, string[]> {
    return remembered(this.#byFolder, folder, () => {
      const index = new Map<string, string[]>();
      const paths = this.files.revision.list(folder);
      this.files.revision.prefetch?.(paths);
      for (const path of paths) {
        const id = this.#idOf(path);
        if (id !== undefined) append(index, id, path);
      }
      return index;
    });
  }
}

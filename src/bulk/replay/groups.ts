/** A schema has few places and causes, but a closed object can meet any number of stray keys. */
const MOST_GROUPS = 1000;
export const MOST_EXAMPLES = 3;

export interface Example {
  file: string;
  line: number;
  /** Where it is in this artifact, and what is wrong with it. */
  path: string;
  message: string;
}

/** The artifacts that fail at one place for one cause. */
export interface Group {
  /** A JSON Pointer into the payload, with `*` for any item or map key. */
  path: string;
  /** The schema's keyword, or why a record could not be read. */
  code: string;
  count: number;
  examples: Example[];
}

export class Groups {
  private readonly byKey = new Map<string, Group>();

  add({ path, code, count, examples }: Group): void {
    const key = `${code} ${path}`;
    const group = this.byKey.get(key);
    if (group !== undefined) {
      group.count += count;
      if (group.examples.length < MOST_EXAMPLES)
        group.examples = [...group.examples, ...examples].slice(0, MOST_EXAMPLES);
    } else if (this.byKey.size < MOST_GROUPS || path === "(elsewhere)")
      this.byKey.set(key, { path, code, count, examples });
    else this.add({ path: "(elsewhere)", code, count, examples });
  }

  /** The largest first. */
  list(): Group[] {
    return [...this.byKey.values()].sort((a, b) => b.count - a.count);
  }
}

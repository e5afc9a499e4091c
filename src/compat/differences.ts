/** The two versions of one part. */
export interface Versions<Part> {
  readonly old: Part;
  readonly next: Part;
  /** Set where their texts differ, or those of something that they refer to. */
  isChanged: boolean;
  /** The parts whose references lead to these. */
  readonly users: Versions<Part>[];
}

/** Takes the targets of a reference, and answers false if those are known to have changed. */
export type Use<Part> = (old: Part, next: Part) => boolean;

/** Spreads each difference between two versions along references, through cycles too. It compares each pair once. */
export class Differences<Part> {
  readonly #known = new Map<unknown, Map<unknown, Versions<Part>>>();

  constructor(
    /** Compares two parts as far as their references, whose targets go to `use`. */
    private readonly hasSameText: (versions: Versions<Part>, use: Use<Part>) => boolean,
    private readonly identify: (part: Part) => unknown = (part) => part,
  ) {}

  between(old: Part, next: Part): Versions<Part> {
    const pending: Versions<Part>[] = [];
    const changed: Versions<Part>[] = [];
    const root = this.#versions(old, next, pending);
    for (const versions of pending) {
      let usesChanged = false;
      const isSame = this.hasSameText(versions, (from, to) => {
        const used = this.#versions(from, to, pending);
        used.users.push(versions);
        usesChanged ||= used.isChanged;
        return !used.isChanged;
      });
      if (!isSame || usesChanged) changed.push(versions);
    }
    for (const versions of changed) {
      if (versions.isChanged) continue;
      versions.isChanged = true;
      for (const user of versions.users) changed.push(user);
    }
    return root;
  }

  #versions(old: Part, next: Part, pending: Versions<Part>[]): Versions<Part> {
    const byNext = this.#known.get(this.identify(old)) ?? new Map<unknown, Versions<Part>>();
    let versions = byNext.get(this.identify(next));
    if (!versions) {
      versions = { old, next, isChanged: false, users: [] };
      this.#known.set(this.identify(old), byNext.set(this.identify(next), versions));
      pending.push(versions);
    }
    return versions;
  }
}

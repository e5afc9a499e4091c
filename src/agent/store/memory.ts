import type { Row, RowStorage } from "./storage.js";
import { ExecutionStore } from "./store.js";

export class MemoryStorage implements RowStorage {
  readonly #rows = new Map<string, Row>();
  readonly #keysByLabel = new Map<string | null, Set<string>>();

  get(key: string): Row | undefined {
    return this.#rows.get(key);
  }

  put(row: Row): boolean {
    const { key, revision, label } = row;
    const stored = this.#rows.get(key);
    if (revision !== (stored?.revision ?? 0) + 1) return false;
    this.#rows.set(key, row);
    if (stored !== undefined) this.#keysByLabel.get(stored.label)?.delete(key);
    if (label !== null) this.#keysByLabel.set(label, (this.#keysByLabel.get(label) ?? new Set<string>()).add(key));
    return true;
  }

  list(label: string, after: string, limit: number): Row[] {
    const keys = [...(this.#keysByLabel.get(label) ?? [])].filter((key) => key > after).sort();
    return keys.slice(0, limit).map((key) => this.#rows.get(key) as Row);
  }
}

/** A store for one process. When the process ends, it forgets what was approved and what has run. */
export class MemoryApprovalStore extends ExecutionStore {
  constructor() {
    super(new MemoryStorage());
  }
}

import { InputError } from "../json/input-error.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { compileSchema } from "../schema/schema-set.js";
import { issuesOf, readDocument } from "./document.js";
import { type Checked, describeIssues } from "./issues.js";

/** One of the package's own document kinds, checked by the very schema that is published for it. */
export class PublishedSchema<T> {
  #node: SchemaNode | undefined;

  constructor(
    private readonly name: string,
    private readonly schema: object,
  ) {}

  /** For a value that is already a private copy. */
  check(value: JsonValue): Checked<T> {
    this.#node ??= compileSchema(this.schema, {}, this.name);
    const issues = issuesOf(this.#node, value);
    return issues.length === 0 ? { ok: true, value: value as T } : { ok: false, issues };
  }

  /** A frozen copy of a value, or of what JSON text or bytes hold. */
  read(input: unknown): Checked<T> {
    const read = readDocument(input);
    return read.ok ? this.check(read.value) : read;
  }

  /** As `read`, for documents that the caller wrote, where a fault is the program's own. */
  require(input: unknown): T {
    const read = this.read(input);
    if (read.ok) return read.value;
    throw new InputError(`Not a valid ${this.name}: ${describeIssues(read.issues)}`);
  }
}

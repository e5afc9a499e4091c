import { InputError } from "../json/input-error.js";
import { childAt, parsePointer, valueAt } from "../json/pointer.js";
import { isJsonObject, setOwn } from "../json/value.js";

/** A JSON Pointer into an artifact, or a function that finds the same in it. */
// biome-ignore lint/suspicious/noExplicitAny: the artifact has no schema yet, and what the function throws is caught.
export type Source = string | ((artifact: any) => unknown);

/** Where an artifact keeps its type, version and payload. `false` says that it does not, and the caller does. */
export interface LayoutDefinition {
  /** `"/type"` by default. */
  type?: Source | false;
  /** `"/schemaVersion"` by default. */
  version?: Source | false;
  /** `"/payload"` by default. `""` is the whole artifact. */
  payload?: Source;
  /** The version is written as a JSON number: `2` for the version `"2"`. */
  numericVersion?: boolean;
}

/** One of the three parts of an artifact. */
export class Field {
  /** These two are absent where the part comes from a function or from the caller. */
  readonly pointer: string | undefined;
  readonly segments: readonly string[] | undefined;
  /** `undefined` where the artifact has no such part. */
  readonly read: (artifact: unknown) => unknown;

  constructor(
    name: string,
    readonly source: Source | false,
  ) {
    this.pointer = typeof source === "string" ? source : undefined;
    this.segments = typeof source === "string" ? parsePointer(source) : undefined;
    if (source !== false && typeof source !== "function" && this.segments === undefined) {
      throw new InputError(`layout.${name} must be a function or a JSON Pointer, such as "/${name}"`);
    }
    this.read = readerOf(source, this.segments);
  }
}

function readerOf(source: Source | false, segments: readonly string[] | undefined): (artifact: unknown) => unknown {
  if (typeof source === "function") {
    return (artifact) => {
      try {
        return source(artifact);
      } catch {
        // `(artifact) => artifact.meta.version` throws on just the artifacts that have no version.
        return undefined;
      }
    };
  }
  if (segments === undefined) return () => undefined;
  const [key] = segments;
  if (key === undefined || segments.length > 1) return (artifact) => valueAt(artifact, segments);
  // A small artifact spends a tenth of its time on these reads, unless the engine sees each name spelt out.
  return USUAL_READERS.get(key) ?? ((artifact) => childAt(artifact, key));
}

type Envelope = Partial<Record<"type" | "schemaVersion" | "payload", unknown>> | null | undefined;

const USUAL_READERS = new Map<string, (artifact: unknown) => unknown>([
  ["type", (artifact) => own(artifact, "type", (artifact as Envelope)?.type, (Object.prototype as Envelope)?.type)],
  [
    "schemaVersion",
    (artifact) =>
      own(
        artifact,
        "schemaVersion",
        (artifact as Envelope)?.schemaVersion,
        (Object.prototype as Envelope)?.schemaVersion,
      ),
  ],
  [
    "payload",
    (artifact) => own(artifact, "payload", (artifact as Envelope)?.payload, (Object.prototype as Envelope)?.payload),
  ],
]);

/** What was read under a key, unless it was inherited. An artifact with a prototype of its own is refused as no JSON. */
function own(artifact: unknown, key: string, value: unknown, common: unknown): unknown {
  return common === undefined || value === undefined || Object.hasOwn(artifact as object, key) ? value : undefined;
}

export class Layout {
  readonly type: Field;
  readonly version: Field;
  readonly payload: Field;
  readonly numericVersion: boolean;
  /** Whether the type or the version stands inside the payload. */
  readonly isStamped: boolean;

  constructor(definition: LayoutDefinition = {}) {
    this.type = new Field("type", definition.type ?? "/type");
    this.version = new Field("version", definition.version ?? "/schemaVersion");
    this.payload = new Field("payload", definition.payload ?? "/payload");
    this.numericVersion = definition.numericVersion ?? false;
    this.isStamped = this.#isInPayload(this.type) || this.#isInPayload(this.version);
  }

  /** A version as an artifact spells it. */
  spell(version: string): string | number {
    return this.numericVersion ? Number(version) : version;
  }

  /** A payload with its type and version set, where the layout keeps them inside it. */
  stamp(payload: unknown, type: string, version: string): unknown {
    let stamped = payload;
    for (const [field, label] of this.#labels(type, version)) {
      if (this.#isInPayload(field) && isJsonObject(stamped)) {
        stamped = withValueAt(stamped, field.segments?.slice(this.payload.segments?.length) ?? [], label);
      }
    }
    return stamped;
  }

  /** An artifact around a stamped payload. A part that has no pointer is left for the caller to place. */
  wrap(payload: unknown, type: string, version: string): unknown {
    if (!this.payload.segments?.length) return payload;
    let artifact: unknown;
    for (const [{ segments }, label] of this.#labels(type, version)) {
      if (segments !== undefined) artifact = withValueAt(artifact, segments, label);
    }
    return withValueAt(artifact, this.payload.segments, payload);
  }

  #labels(type: string, version: string): [Field, unknown][] {
    return [
      [this.type, type],
      [this.version, this.spell(version)],
    ];
  }

  #isInPayload({ pointer }: Field): boolean {
    return this.payload.pointer !== undefined && pointer?.startsWith(`${this.payload.pointer}/`) === true;
  }
}

/** Copies the objects on the way, so `container` stays as it is. */
function withValueAt(container: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const copy = Array.isArray(container) ? [...container] : { ...(isJsonObject(container) && container) };
  setOwn(copy as Record<string, unknown>, key, withValueAt(childAt(container, key), rest, value));
  return copy;
}

import { oncePer, remembered } from "../collections/once.js";
import type { Decoded } from "../json/parse/decode.js";
import { valueAt } from "../json/pointer.js";
import type { JsonValue } from "../json/value.js";
import type { Contract } from "../runtime/contract.js";
import { type Field, Layout } from "../runtime/layout.js";
import { TypeIndex } from "../runtime/type-index.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../schema/node.js";
import { STRING } from "../schema/types.js";
import { mentionedNames } from "../view/declared.js";
import { describedTypes } from "./described.js";

/** What the user says of a store whose records do not say it all themselves. */
export interface Selection {
  /** The one type to work on, and the type of records that name none. */
  type?: string | undefined;
  /** Where in a record the artifact sits. */
  pointer: readonly string[];
  /** The version of artifacts that name none. */
  assumeVersion?: string | undefined;
}

export function selected(contracts: readonly Contract[], selection: Selection): Contract[] {
  return contracts.filter(({ type }) => (selection.type ?? type) === type);
}

/** A *record* is one line or item of a store. It holds an *artifact*, which is an envelope around a payload, or bare. */
export interface Artifact {
  /** The JSON that the artifact stands in, as stored and parsed: the record, or else the string at the pointer. */
  json: Buffer;
  decoded: Decoded;
  /** That string, as it stands in the record. */
  holder?: Artifact;
  /** Where in that JSON it stands. */
  pointer: readonly string[];
  value: JsonValue;
  contract: Contract | undefined;
  layout: Layout;
  /** As written or given. A bare document may have neither. */
  type: string | undefined;
  version: unknown;
  /** Whether the artifact itself states its version. */
  isVersioned: boolean;
  payload: JsonValue;
  /** The layout calls for an envelope, and there is none. */
  isBare: boolean;
  /** The name in a bare document's type field, unless its schema makes that field its own. */
  mark: string | undefined;
}

const DEFAULT_LAYOUT = new Layout();

/** Finds the artifact in a record, by the layout of its contract or, where it has none, the default one. */
export class Locator {
  readonly types: TypeIndex;
  /** Whether a string at the pointer is the artifact itself, rather than its JSON text. */
  readonly takesStrings: boolean;
  private readonly chosen: Contract | undefined;
  private readonly namesByType = new Map<string, Set<string>>();

  /** `schema` is what bare documents are held to, where that is not a version of their contract. */
  constructor(
    private readonly contracts: readonly Contract[],
    readonly selection: Selection,
    private readonly schema?: SchemaNode,
  ) {
    this.types = new TypeIndex(contracts);
    const { type, assumeVersion } = selection;
    const implied = contracts.length === 1 && assumeVersion !== undefined ? contracts[0] : undefined;
    this.chosen = type === undefined ? implied : contracts.find((contract) => contract.type === type);
    const bare = schema ?? this.chosen?.table.find(assumeVersion ?? this.chosen.unversioned?.name)?.node;
    this.takesStrings = bare !== undefined && (describedTypes(bare) & STRING) !== 0;
  }

  /** `undefined` where the pointer leads nowhere. */
  locate(json: Buffer, decoded: Decoded, pointer: readonly string[]): Artifact | undefined {
    const value = valueAt(decoded.value, pointer) as JsonValue | undefined;
    if (value === undefined) return undefined;
    const found = this.types.find(value);
    const named = "ok" in found || found.layout.type.read(value) === undefined ? undefined : found;
    const likely = named ?? this.chosen ?? ("ok" in found || this.selection.type !== undefined ? undefined : found);
    const layout = likely?.layout ?? DEFAULT_LAYOUT;

    const written = layout.version.read(value);
    const assumed = this.selection.assumeVersion ?? likely?.unversioned?.name;
    const payload = layout.payload.read(value) as JsonValue | undefined;
    const stated = layout.type.read(value);
    // A bare document may have fields of its own that are named as an envelope's are.
    const schema = this.schema ?? (written === undefined ? likely?.table.find(assumed)?.node : undefined);
    const isBare =
      payload === undefined ||
      (layout.payload.pointer !== "" &&
        (written === undefined || declares(schema, layout.version)) &&
        (declares(schema, layout.payload) || (stated ?? assumed ?? likely) === undefined));

    const name = typeof stated === "string" ? stated : undefined;
    const type = (isBare ? undefined : name) ?? this.selection.type ?? likely?.type;
    return {
      json,
      decoded,
      pointer,
      value,
      contract: likely?.type === type ? likely : undefined,
      layout,
      type,
      version:
        written === undefined
          ? assumed
          : layout.numericVersion && typeof written === "number"
            ? String(written)
            : written,
      isVersioned: written !== undefined,
      payload: isBare ? value : (payload as JsonValue),
      isBare,
      mark: isBare && !declares(schema, layout.type) ? name : undefined,
    };
  }

  /**
   * The type that an artifact counts as. A bare document's type field may be a stray key of its own, so it is believed
   * only beside a version, where it names another contract, or where the document has none of the given type's properties.
   */
  typeOf({ mark, type, isVersioned, value, contract }: Artifact): string | undefined {
    if (mark === undefined) return type;
    if (type === undefined || isVersioned || this.contracts.some((each) => each.type === mark)) return mark;
    const names = remembered(this.namesByType, type, () => {
      const schemas = [this.schema ?? [], contract?.versions.map(({ node }) => node) ?? []].flat();
      return mentionedNames(applicable(schemas));
    });
    return names.size > 0 && Object.keys(value as object).every((key) => !names.has(key)) ? mark : type;
  }
}

function declares(schema: SchemaNode | undefined, { segments }: Field): boolean {
  return schema !== undefined && segments?.[0] !== undefined && namesIn(schema).has(segments[0]);
}

const namesIn = oncePer((schema: SchemaNode): Set<string> => propertyNamesOf(applicable([schema])));

import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import type { Contract } from "../../../runtime/contract.js";
import type { ContractVersion } from "../../../runtime/contract-version.js";
import type { Field, Layout } from "../../../runtime/layout.js";
import type { Cause } from "../input/records.js";
import type { Artifact } from "../locator.js";
import { isCause, payloadPath } from "../record.js";
import { Conversion, causeOf } from "./conversion.js";
import { insertMember, Splicer } from "./splice.js";

export interface Target {
  /** The newest version where absent. */
  to?: string | undefined;
  normalized?: boolean | undefined;
  /** Lets a downgrader leave out what the older version cannot hold. */
  lossy?: boolean | undefined;
}

/** Rewrites the artifacts of one contract within the texts of their records. */
export class Rewriter {
  private readonly to: ContractVersion | undefined;
  private readonly conversions = new Map<ContractVersion, Conversion>();
  private readonly splicers = new Map<unknown, Splicer>();

  constructor(
    private readonly contract: Contract,
    private readonly target: Target,
    private readonly pointer: readonly string[],
    /** Whether the user, rather than the contract, names the version of artifacts that have none. */
    private readonly assumes: boolean,
  ) {
    this.to = target.to === undefined ? contract.newest : contract.table.get(target.to);
  }

  /** The record's new text, which is `text` itself where it is already as it should be. */
  rewrite(text: string, artifact: Artifact): string | Cause {
    const { contract, to, pointer } = this;
    const { layout, table } = contract;
    const from = table.find(artifact.version);
    if (from === undefined) {
      const cause = causeOf(table.refusal(artifact.version, ""));
      return artifact.version === undefined
        ? { ...cause, message: `${cause.message} --assume-version names one.` }
        : cause;
    }
    if (artifact.isBare && artifact.isVersioned) {
      return { code: "missing_payload", message: `The artifact has no payload${at(layout.payload.pointer)}.` };
    }
    if (to === undefined) return causeOf(table.refusal(this.target.to, ""));

    const path = payloadPath(artifact);
    const conversion = this.conversionFrom(from, to);
    const result = conversion.convert(artifact.payload, () => {
      const value = valueAt(JSON.parse(text), pointer);
      return (artifact.isBare ? value : layout.payload.read(value)) as JsonValue;
    });
    if (isCause(result)) return result;
    if (this.target.normalized) return this.splicer("whole", [[]]).replace(text, [result.value]);
    const version = layout.version.segments;
    if (from === to && (artifact.isVersioned || version === undefined)) return text;

    let rewritten: string | undefined;
    if (artifact.isBare) {
      rewritten = this.splicer("whole", [[]]).replace(text, [layout.wrap(result.value, contract.type, to.name)]);
    } else if (path === undefined) {
      return unwritable("payload");
    } else {
      rewritten = this.withinEnvelope(text, artifact, conversion.changes ? path : undefined, result.value, to);
    }
    if (rewritten === undefined) return unwritable("version");
    return version !== undefined || this.readsBack(rewritten, to) ? rewritten : unwritable("version");
  }

  /** Sets the payload, if it has a `path`, and the labels that stand outside it. */
  private withinEnvelope(
    text: string,
    { value, isVersioned }: Artifact,
    path: readonly string[] | undefined,
    payload: unknown,
    to: ContractVersion,
  ): string | undefined {
    const { layout, type } = this.contract;
    const [version, label] = [outside(layout, layout.version), layout.spell(to.name)];
    const paths = [path, isVersioned ? version : undefined];
    const values = [payload, label].filter((_, index) => paths[index] !== undefined);
    const key = layout.payload.segments ? (path ? 2 : 0) + (paths[1] ? 1 : 0) : JSON.stringify(paths);
    let rewritten: string | undefined = this.splicer(key, paths).replace(text, values);
    if (!isVersioned && version) rewritten = insertMember(rewritten, [...this.pointer, ...version], label);
    const typePath = outside(layout, layout.type);
    if (rewritten === undefined || typePath === undefined || layout.type.read(value) !== undefined) return rewritten;
    return insertMember(rewritten, [...this.pointer, ...typePath], type);
  }

  /** A version that has no pointer cannot be set, and the result must not pass for the old version. */
  private readsBack(text: string, to: ContractVersion): boolean {
    const { layout } = this.contract;
    if (layout.version.source === false) return this.assumes;
    return layout.version.read(valueAt(JSON.parse(text), this.pointer)) === layout.spell(to.name);
  }

  private conversionFrom(from: ContractVersion, to: ContractVersion): Conversion {
    let conversion = this.conversions.get(from);
    if (conversion === undefined) {
      const { normalized, lossy = false } = this.target;
      conversion = new Conversion(this.contract, from, normalized ? undefined : to, lossy);
      this.conversions.set(from, conversion);
    }
    return conversion;
  }

  private splicer(key: unknown, paths: (readonly string[] | undefined)[]): Splicer {
    let splicer = this.splicers.get(key);
    if (splicer === undefined) {
      splicer = new Splicer(paths.filter((path) => path !== undefined).map((path) => [...this.pointer, ...path]));
      this.splicers.set(key, splicer);
    }
    return splicer;
  }
}

/** The path of a label, unless it has none or lies in the payload, where the contract sets it. */
function outside({ payload }: Layout, { pointer, segments }: Field): readonly string[] | undefined {
  return pointer?.startsWith(`${payload.pointer}/`) ? undefined : segments;
}

function at(pointer: string | undefined): string {
  return pointer === undefined ? "" : ` at ${pointer}`;
}

function unwritable(part: "payload" | "version"): Cause {
  const message = `The contract's layout has no place to write the new ${part} to. Give layout.${part} a JSON Pointer, or use --normalized.`;
  return { code: "unwritable_layout", message };
}

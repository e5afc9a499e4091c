import { remembered } from "../../collections/once.js";
import { valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Field } from "../../runtime/layout.js";
import { type Cause, isCause } from "../input/records.js";
import type { Artifact, Selection } from "../locator.js";
import { inexactness, isSound, payloadPath, within } from "../record.js";
import { type Path, type Span, spanAt } from "../spans.js";
import { causeOf, invalidPayload, missingPayload, unwritable } from "./causes.js";
import { Conversion } from "./conversion.js";
import { speltContract } from "./numbers/contract.js";
import { hasOddNumber, parseSpelt, withoutCarriedNumbers } from "./numbers/text.js";
import { type Edit, insertMember, type Splicer } from "./splice.js";

export interface Target {
  /** The newest version where absent. */
  to?: string | undefined;
  normalized?: boolean | undefined;
  /** Lets a downgrader leave out what the older version cannot hold. */
  lossy?: boolean | undefined;
}

/** Rewrites the artifacts of one contract within their records. */
export class Rewriter {
  private readonly version: string;
  private readonly to: ContractVersion | undefined;
  private readonly conversions = new Map<ContractVersion, Conversion>();
  /** The paths of the labels, unless they have none or lie in the payload, where the contract sets them. */
  private readonly typePath: Path | undefined;
  private readonly versionPath: Path | undefined;

  constructor(
    private readonly contract: Contract,
    private readonly target: Target & { selection: Selection },
    private readonly splicer: Splicer,
  ) {
    this.version = target.to ?? contract.newest.name;
    this.to = contract.table.get(this.version);
    const { type, version, payload } = contract.layout;
    const outside = ({ pointer, segments }: Field) =>
      pointer?.startsWith(`${payload.pointer}/`) ? undefined : segments;
    this.typePath = outside(type);
    this.versionPath = outside(version);
  }

  /** What becomes of the artifact's `json`. It holds good until the next call. */
  rewrite(artifact: Artifact): Buffer | Cause {
    const { json, pointer } = artifact;
    const { contract, target, version, to, splicer } = this;
    const { layout, table } = contract;
    const from = table.find(artifact.version);
    if (from === undefined) return causeOf(table.refusal(artifact.version, ""));
    if (to === undefined) return causeOf(table.refusal(version, ""));
    if (artifact.isBare && artifact.isVersioned) return missingPayload(contract);

    const sound = isSound(artifact, from.screen);
    const hasPlace = layout.version.segments !== undefined;
    const isCurrent = from === to && !target.normalized && (artifact.isVersioned || !hasPlace);
    if (sound && isCurrent && from.model === undefined) return json;

    const path = payloadPath(artifact);
    // A payload that stands nowhere has no text from which its numbers could be carried.
    const lost = sound ? undefined : inexactness(artifact, path && withoutCarriedNumbers);
    if (lost !== undefined) return lost;
    const span = path && spanAt(json, within(artifact, path), sound ? artifact.decoded.value : undefined);
    const source = (sound && isCurrent) || span === undefined ? undefined : speltText(artifact, span);
    const fresh = (): JsonValue => (source === undefined ? payloadIn(artifact) : parseSpelt(source)) as JsonValue;
    const payload = source === undefined ? artifact.payload : fresh();
    const taken = source === undefined ? contract : speltContract(contract);
    const start = source === undefined ? from : (taken.table.get(from.name) as ContractVersion);
    const invalid = sound ? undefined : invalidPayload(payload, start, taken);
    if (invalid !== undefined) return causeOf(invalid);

    const conversion = this.conversionOf(taken, start);
    const result = conversion.convert(payload, fresh, artifact.payload);
    if (isCause(result)) return result;
    if (isCurrent) return json;
    const { value } = result;
    if (target.normalized) return splicer.splice(json, [{ span: spanAt(json, pointer), value }]);
    if (span === undefined) return unwritable("payload");

    const rewritten = artifact.isBare
      ? splicer.splice(json, [{ span, value: layout.wrap(value, contract.type, version) }])
      : this.inEnvelope(artifact, conversion.changes ? { span, value } : undefined);
    return hasPlace || isCause(rewritten) || this.readsAsNew(rewritten, pointer) ? rewritten : unwritable("version");
  }

  /** The envelope with its labels set, and with the new payload if there is one. */
  private inEnvelope(artifact: Artifact, payload: Edit | undefined): Buffer | Cause {
    const { json, isVersioned, layout, value } = artifact;
    const { typePath, versionPath } = this;
    const label = layout.spell(this.version);
    let edits = payload ? [payload] : [];
    if (versionPath && isVersioned) {
      const span = spanAt(json, within(artifact, versionPath));
      if (!payload || span.start >= payload.span.end) edits.push({ span, value: label });
      else if (span.end <= payload.span.start) edits = [{ span, value: label }, payload];
      // A function has found a payload that holds the version.
      else return unwritable("payload");
    }
    let result: Buffer | undefined = this.splicer.splice(json, edits);
    if (versionPath && !isVersioned) result = insertMember(result, within(artifact, versionPath), label);
    if (result && typePath && layout.type.read(value) === undefined) {
      result = insertMember(result, within(artifact, typePath), this.contract.type);
    }
    return result ?? unwritable("version");
  }

  /** A version that has no pointer cannot be set, and the result must not pass for the old version. */
  private readsAsNew(json: Buffer, pointer: Path): boolean {
    const { layout } = this.contract;
    if (layout.version.source === false) return this.target.selection.assumeVersion !== undefined;
    return layout.version.read(parsedAt(json, pointer)) === layout.spell(this.version);
  }

  private conversionOf(contract: Contract, from: ContractVersion): Conversion {
    return remembered(this.conversions, from, () => {
      const { normalized, lossy = false } = this.target;
      return new Conversion(contract, from, normalized ? undefined : contract.table.get(this.version), lossy);
    });
  }
}

/** The text of a payload that has a number which JavaScript would write otherwise. */
function speltText({ json, decoded }: Artifact, { start, end }: Span): string | undefined {
  if (!decoded.mayHaveOddNumber) return undefined;
  const text = json.toString("utf8", start, end);
  return hasOddNumber(text) ? text : undefined;
}

function payloadIn({ json, pointer, isBare, layout }: Artifact): unknown {
  const value = parsedAt(json, pointer);
  return isBare ? value : layout.payload.read(value);
}

function parsedAt(json: Buffer, pointer: Path): unknown {
  return valueAt(JSON.parse(json.toString()), pointer);
}

import { valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Cause } from "../input/records.js";
import type { Artifact, Selection } from "../locator.js";
import { isCause, payloadPath, type RecordReader } from "../record.js";
import { type Edited, type Span, SpanFinder } from "../spans.js";
import { causeOf, invalidPayload, missingPayload, unwritable } from "./causes.js";
import { Conversion } from "./conversion.js";
import { EnvelopeWriter } from "./envelope.js";
import { speltContract } from "./numbers/contract.js";
import { hasOddNumber, parseSpelt, stringifySpelt, withoutCarriedNumbers } from "./numbers/text.js";
import { Splicer, stringifyPlain, textOf } from "./splice.js";

export interface Target {
  /** The newest version where absent. */
  to?: string | undefined;
  normalized?: boolean | undefined;
  /** Lets a downgrader leave out what the older version cannot hold. */
  lossy?: boolean | undefined;
}

/** Rewrites the artifacts of one contract within the texts of their records. */
export class Rewriter {
  private readonly version: string;
  private readonly to: ContractVersion | undefined;
  private readonly conversions = new Map<ContractVersion, Conversion>();
  private readonly wholeArtifact: Splicer;
  private readonly envelope: EnvelopeWriter;

  constructor(
    private readonly contract: Contract,
    private readonly target: Target,
    private readonly selection: Selection,
    private readonly reader: RecordReader,
  ) {
    this.version = target.to ?? contract.newest.name;
    this.to = contract.table.get(this.version);
    this.wholeArtifact = new Splicer([selection.pointer]);
    this.envelope = new EnvelopeWriter(contract, this.version, selection.pointer);
  }

  /** What becomes of the artifact's `text`, which is that text itself where it is already as it should be. */
  rewrite(artifact: Artifact): string | Edited | Cause {
    const { text } = artifact;
    const { contract, target, version, to } = this;
    const { layout, table } = contract;
    const from = table.find(artifact.version);
    if (from === undefined) return causeOf(table.refusal(artifact.version, ""));
    if (to === undefined) return causeOf(table.refusal(version, ""));
    if (artifact.isBare && artifact.isVersioned) return missingPayload(contract);

    const sound = this.reader.isSound(artifact, from.screen);
    const hasPlace = layout.version.segments !== undefined;
    const isCurrent = from === to && !target.normalized && (artifact.isVersioned || !hasPlace);
    if (sound && isCurrent && from.model === undefined) return text;

    const source = sound && isCurrent ? undefined : this.speltPayload(artifact, sound);
    if (typeof source === "object") return source;
    const fresh = (): JsonValue => (source === undefined ? this.payloadIn(artifact) : parseSpelt(source)) as JsonValue;
    const payload = source === undefined ? artifact.payload : fresh();
    const taken = source === undefined ? contract : speltContract(contract);
    const start = source === undefined ? from : (taken.table.get(from.name) as ContractVersion);
    const invalid = sound ? undefined : invalidPayload(payload, start, taken);
    if (invalid !== undefined) return causeOf(invalid);

    // An upgrader may change the payload, and with it a record that is the payload.
    const parsed = sound && !artifact.isBare && layout.payload.pointer !== "" ? artifact.record.value : undefined;
    const path = payloadPath(artifact);
    const conversion = this.conversionOf(taken, start);
    const result = conversion.convert(payload, fresh, artifact.payload);
    if (isCause(result)) return result;
    if (isCurrent) return text;
    const stringify = source === undefined ? stringifyPlain : stringifySpelt;
    if (target.normalized) return textOf(this.wholeArtifact.edit(text, [result.value]), stringify);
    if (path === undefined) return unwritable("payload");

    const rewritten = artifact.isBare
      ? textOf(this.wholeArtifact.edit(text, [layout.wrap(result.value, contract.type, version)]), stringify)
      : this.envelope.write(text, artifact, conversion.changes ? path : undefined, result.value, stringify, parsed);
    return rewritten !== undefined && (hasPlace || this.readsAsNew(textOf(rewritten)))
      ? rewritten
      : unwritable("version");
  }

  /** The text of a payload with a number that JavaScript would write otherwise, or what else parsing lost of it. */
  private speltPayload(artifact: Artifact, isSound: boolean): string | Cause | undefined {
    const { text, pointer, record } = artifact;
    let lost = isSound ? undefined : this.reader.inexactness(artifact);
    if (lost === undefined && !(record.mayHaveOddNumber && hasOddNumber(text))) return undefined;
    const path = payloadPath(artifact);
    if (path === undefined) return lost;
    if (lost?.code === "inexact_number")
      lost = this.reader.inexactness({ ...artifact, text: withoutCarriedNumbers(text) });
    if (lost !== undefined) return lost;
    const [{ start, end }] = new SpanFinder([[...pointer, ...path]]).find(text) as [Span];
    const source = text.slice(start, end);
    return hasOddNumber(source) ? source : undefined;
  }

  private payloadIn({ text, isBare }: Artifact): unknown {
    const value = this.artifactIn(text);
    return isBare ? value : this.contract.layout.payload.read(value);
  }

  /** A version that has no pointer cannot be set, and the result must not pass for the old version. */
  private readsAsNew(text: string): boolean {
    const { layout } = this.contract;
    if (layout.version.source === false) return this.selection.assumeVersion !== undefined;
    return layout.version.read(this.artifactIn(text)) === layout.spell(this.version);
  }

  private artifactIn(text: string): unknown {
    return valueAt(JSON.parse(text), this.selection.pointer);
  }

  private conversionOf(contract: Contract, from: ContractVersion): Conversion {
    let conversion = this.conversions.get(from);
    if (conversion === undefined) {
      const { normalized, lossy = false } = this.target;
      conversion = new Conversion(contract, from, normalized ? undefined : contract.table.get(this.version), lossy);
      this.conversions.set(from, conversion);
    }
    return conversion;
  }
}

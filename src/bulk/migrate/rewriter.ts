import { valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Cause } from "../input/records.js";
import type { Artifact, Selection } from "../locator.js";
import { isCause, payloadPath, type RecordReader } from "../record.js";
import { type Span, SpanFinder } from "../spans.js";
import { causeOf, invalidPayload, missingPayload, unwritable } from "./causes.js";
import { Conversion } from "./conversion.js";
import { EnvelopeWriter } from "./envelope.js";
import { keepSpellings, mayHaveOddNumber } from "./spelling.js";
import { Splicer } from "./splice.js";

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
    this.wholeArtifact = new Splicer([selection.pointer]);
    this.envelope = new EnvelopeWriter(contract, this.version, selection.pointer);
  }

  /** What becomes of the artifact's `text`, which is that text itself where it is already as it should be. */
  rewrite(artifact: Artifact): string | Cause {
    const { text } = artifact;
    const { contract, target, version } = this;
    const { layout, table } = contract;
    const from = table.find(artifact.version);
    const to = table.get(version);
    if (from === undefined) return causeOf(table.refusal(artifact.version, ""));
    if (to === undefined) return causeOf(table.refusal(version, ""));
    if (artifact.isBare && artifact.isVersioned) return missingPayload(contract);

    const sound = this.reader.isSound(artifact, from.validator);
    const fault = sound ? undefined : this.faultIn(artifact, from);
    if (fault !== undefined) return fault;
    const hasPlace = layout.version.segments !== undefined;
    if (from === to && !target.normalized && (artifact.isVersioned || !hasPlace)) return text;

    // An upgrader may change the payload, and with it a record that is the payload.
    const parsed = sound && !artifact.isBare && layout.payload.pointer !== "" ? artifact.record.value : undefined;
    const path = payloadPath(artifact);
    const conversion = this.conversionOf(from, to);
    const result = conversion.convert(artifact.payload, () => {
      const value = this.artifactIn(text);
      return (artifact.isBare ? value : layout.payload.read(value)) as JsonValue;
    });
    if (isCause(result)) return result;
    if (target.normalized)
      return this.spelt(this.wholeArtifact.replace(text, [result.value]), [], artifact, conversion);
    if (path === undefined) return unwritable("payload");

    const rewritten = artifact.isBare
      ? this.wholeArtifact.replace(text, [layout.wrap(result.value, contract.type, version)])
      : this.envelope.write(text, artifact, conversion.changes ? path : undefined, result.value, parsed);
    if (rewritten === undefined || !(hasPlace || this.readsAsNew(rewritten))) return unwritable("version");
    if (artifact.isBare) return this.spelt(rewritten, layout.payload.segments ?? [], artifact, conversion);
    return conversion.changes ? this.spelt(rewritten, path, artifact, conversion) : rewritten;
  }

  /** Gives the numbers of the new payload, which is at `path` in the new artifact, the spellings that they had. */
  private spelt(rewritten: string, path: readonly string[], artifact: Artifact, conversion: Conversion): string {
    const { text, pointer, payload } = artifact;
    if (typeof payload !== "number" && !mayHaveOddNumber(text)) return rewritten;
    const spanIn = (json: string, at: readonly string[]): Span =>
      (new SpanFinder([[...pointer, ...at]]).find(json) as [Span])[0];
    const sourcePath = payloadPath(artifact);
    const source = sourcePath && spanIn(text, sourcePath);
    if (source === undefined) return rewritten;
    const { start, end } = spanIn(rewritten, path);
    const kept = keepSpellings(text.slice(source.start, source.end), rewritten.slice(start, end), conversion.transform);
    return rewritten.slice(0, start) + kept + rewritten.slice(end);
  }

  private faultIn(artifact: Artifact, from: ContractVersion): Cause | undefined {
    const lost = this.reader.inexactness(artifact);
    const invalid = lost ? undefined : invalidPayload(artifact.payload, from, this.contract);
    return invalid ? causeOf(invalid) : lost;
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

  private conversionOf(from: ContractVersion, to: ContractVersion): Conversion {
    let conversion = this.conversions.get(from);
    if (conversion === undefined) {
      const { normalized, lossy = false } = this.target;
      conversion = new Conversion(this.contract, from, normalized ? undefined : to, lossy);
      this.conversions.set(from, conversion);
    }
    return conversion;
  }
}

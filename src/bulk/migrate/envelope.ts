import type { Contract } from "../../runtime/contract.js";
import type { Field } from "../../runtime/layout.js";
import type { Artifact } from "../locator.js";
import type { Edited } from "../spans.js";
import { insertMember, Splicer, type Stringify, stringifyPlain, textOf } from "./splice.js";

/** Writes a payload and its labels into the envelopes of one contract. */
export class EnvelopeWriter {
  /** The paths of the labels, unless they have none or lie in the payload, where the contract sets them. */
  private readonly typePath: readonly string[] | undefined;
  private readonly versionPath: readonly string[] | undefined;
  private readonly label: string | number;
  /** By which of the payload and the version are replaced. */
  private readonly splicers: Splicer[] = [];

  constructor(
    private readonly contract: Contract,
    version: string,
    private readonly pointer: readonly string[],
  ) {
    const { layout } = contract;
    const outside = ({ pointer: own, segments }: Field) =>
      segments && !own?.startsWith(`${layout.payload.pointer}/`) ? [...pointer, ...segments] : undefined;
    this.typePath = outside(layout.type);
    this.versionPath = outside(layout.version);
    this.label = layout.spell(version);
  }

  /**
   * With no `path`, the payload stays as it is written. `parsed` is as for `SpanFinder.find`. Gives `undefined`
   * where a missing label has no object to go into. The usual record, on one line and with its labels, is left
   * `Edited`, to be written straight as bytes.
   */
  write(
    text: string,
    artifact: Artifact,
    path: readonly string[] | undefined,
    payload: unknown,
    stringify: Stringify,
    parsed: unknown,
  ): string | Edited | undefined {
    const { contract, typePath, versionPath, label } = this;
    const replacesVersion = artifact.isVersioned && versionPath !== undefined;
    const index = (path ? 2 : 0) + (replacesVersion ? 1 : 0);
    // A function may find each payload in another place.
    if (this.splicers[index] === undefined || contract.layout.payload.segments === undefined) {
      this.splicers[index] = new Splicer([
        ...(path ? [[...this.pointer, ...path]] : []),
        ...(replacesVersion ? [versionPath] : []),
      ]);
    }
    const edited = this.splicers[index].edit(text, path ? [payload, label] : [label], parsed);
    const lacksType = typePath !== undefined && contract.layout.type.read(artifact.value) === undefined;
    if (replacesVersion && !lacksType && stringify === stringifyPlain && !text.includes("\n")) return edited;
    const replaced = textOf(edited, stringify);
    const versioned = versionPath && !replacesVersion ? insertMember(replaced, versionPath, label) : replaced;
    return lacksType && versioned !== undefined ? insertMember(versioned, typePath, contract.type) : versioned;
  }
}

import { type Decoded, decode, sizeFault, unchecked } from "../json/parse/decode.js";
import type { CheckingParser } from "../json/parse/decoded.js";
import { faultIn } from "../json/parse.js";
import type { Contract } from "./contract.js";
import type { Layout } from "./layout.js";
import { type Limits, limitsFrom } from "./limits.js";
import { locate } from "./locate.js";
import type { Header, ReadOptions } from "./read-options.js";
import { Reading } from "./reading.js";
import { type Failure, failureAt, type Normalized, unparsed } from "./result.js";
import { TypeIndex } from "./type-index.js";

const NO_OPTIONS: ReadOptions = {};

/** The labels of an artifact, as the caller gave them and as it spelt them, and the reading that they led to. */
interface Precedent {
  readonly type: string | undefined;
  readonly version: string | undefined;
  readonly layout: Layout;
  readonly writtenType: unknown;
  readonly writtenVersion: unknown;
  readonly reading: Reading;
}

/** The way of an artifact from bytes to its normalized value. */
export class Boundary {
  readonly types: TypeIndex;
  /** One for all the contracts, since a text is parsed before its type is known. */
  readonly #parser: CheckingParser | undefined;
  readonly #limits: ReadonlyMap<Contract, Limits>;
  /** What holds until the contract is known. */
  readonly #widest: Limits;
  /** Most artifacts of a stream have the labels of the one before, and looking those up takes as long as a small validation. */
  #precedent: Precedent | undefined;

  constructor(contracts: readonly Contract[], limits: Partial<Limits> | undefined) {
    this.types = new TypeIndex(contracts);
    this.#parser = contracts[0]?.normalized.engine.createParser?.();
    this.#limits = new Map(contracts.map((contract) => [contract, limitsFrom(limits, contract.ownLimits)]));
    const all = contracts.length > 0 ? [...this.#limits.values()] : [limitsFrom(limits)];
    const widest = (name: keyof Limits): number => Math.max(...all.map((each) => each[name]));
    this.#widest = { maxBytes: widest("maxBytes"), maxDepth: widest("maxDepth"), maxIssues: widest("maxIssues") };
  }

  limitsFor(contract: Contract | undefined): Limits {
    return (contract && this.#limits.get(contract)) ?? this.#widest;
  }

  normalize(input: unknown, options: ReadOptions = NO_OPTIONS): Normalized | Failure {
    const decoded = options.parsed ? unchecked(input) : decode(input, this.#widest, this.#parser);
    if (decoded.ok !== true) return unparsed(decoded);
    const precedent = this.#precedent;
    if (precedent !== undefined) {
      const payload = payloadLike(precedent, decoded.value, options);
      if (payload !== undefined) return precedent.reading.normalize(decoded, payload);
    }
    return this.#lookUp(decoded, textOf(options.type), textOf(options.version), options.structureOnly);
  }

  #lookUp(decoded: Decoded, type?: string, version?: string, structureOnly?: boolean): Normalized | Failure {
    const { text, value } = decoded;
    const widest = this.#widest;
    // A fault in the text comes before any other, since it may be their cause: a version that is given twice, say.
    const contract = this.types.find(value, type, version !== undefined);
    if ("ok" in contract) return unparsed(faultIn(decoded, widest)) ?? contract;
    if (contract.consequential && structureOnly !== true) return unauthorized(contract);
    const limits = this.limitsFor(contract);
    const hasOwnSize = limits.maxBytes < widest.maxBytes;
    const oversized = text !== undefined && hasOwnSize ? sizeFault(text, limits.maxBytes) : undefined;
    if (oversized !== undefined) return unparsed(oversized);
    const located = locate(contract, value, version);
    if (!located.ok) return unparsed(faultIn(decoded, limits)) ?? located;

    const reading = new Reading(contract, located, limits);
    const { layout } = contract;
    const writtenVersion = layout.version.read(value);
    const isUsual =
      version === undefined
        ? writtenVersion !== undefined && this.types.fields.length === 1
        : writtenVersion === undefined && layout.version.source !== false;
    if (isUsual && !hasOwnSize && !contract.consequential) {
      const writtenType = version === undefined ? layout.type.read(value) : undefined;
      this.#precedent = { type, version, layout, writtenType, writtenVersion, reading };
    }
    return reading.normalize(decoded, located.payload);
  }
}

/** The payload of an artifact with the same labels, which is either a whole one or a payload beside its version. */
function payloadLike(precedent: Precedent, artifact: unknown, { type, version }: ReadOptions): unknown {
  const { layout } = precedent;
  if (type !== precedent.type || version !== precedent.version) return undefined;
  if (layout.version.read(artifact) !== precedent.writtenVersion) return undefined;
  if (version !== undefined) return artifact;
  return layout.type.read(artifact) === precedent.writtenType ? layout.payload.read(artifact) : undefined;
}

function textOf(header: Header): string | undefined {
  return typeof header === "object" && ArrayBuffer.isView(header)
    ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(header)
    : (header ?? undefined);
}

function unauthorized({ type }: Contract): Failure {
  const advice =
    'Read it with createArtifactReader from "schemaferry/agent", ' +
    "or pass { structureOnly: true } and authorize it yourself.";
  return failureAt("policy_missing", "", `${type} is consequential, so it needs a policy.`, { type, advice });
}

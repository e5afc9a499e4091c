import { jsonEqual } from "../json/equal.js";
import { type Decoded, decode, sizeFault, unchecked } from "../json/parse/decode.js";
import type { CheckingParser } from "../json/parse/decoded.js";
import { faultIn, type ParseFailure } from "../json/parse.js";
import { NOWHERE, type Stop } from "../validate/stop.js";
import type { Contract } from "./contract.js";
import { type Limits, limitsFrom } from "./limits.js";
import { type Located, locate } from "./locate.js";
import type { Header, ReadOptions } from "./read-options.js";
import { type Failure, failureAt, type Normalized } from "./result.js";
import { TypeIndex } from "./type-index.js";

const NO_OPTIONS: ReadOptions = {};

/** The way of an artifact from bytes to its normalized value. */
export class Boundary {
  readonly types: TypeIndex;
  /** One for all the contracts, since a text is parsed before its type is known. */
  readonly #parser: CheckingParser | undefined;
  readonly #limits: ReadonlyMap<Contract, Limits>;
  /** What holds until the contract is known. */
  readonly #widest: Limits;
  /** Whether that holds for every contract. */
  readonly #isUniform: boolean;

  constructor(contracts: readonly Contract[], limits: Partial<Limits> | undefined) {
    this.types = new TypeIndex(contracts);
    this.#parser = contracts[0]?.normalized.engine.createParser?.();
    this.#limits = new Map(contracts.map((contract) => [contract, limitsFrom(limits, contract.ownLimits)]));
    const all = contracts.length > 0 ? [...this.#limits.values()] : [limitsFrom(limits)];
    const widest = (name: keyof Limits): number => Math.max(...all.map((each) => each[name]));
    this.#widest = { maxBytes: widest("maxBytes"), maxDepth: widest("maxDepth"), maxIssues: widest("maxIssues") };
    this.#isUniform = all.every((each) => jsonEqual({ ...each }, { ...this.#widest }));
  }

  limitsFor(contract: Contract | undefined): Limits {
    return (contract && this.#limits.get(contract)) ?? this.#widest;
  }

  normalize(input: unknown, options: ReadOptions = NO_OPTIONS): Normalized | Failure {
    const { parsed, structureOnly } = options;
    const type = textOf(options.type);
    const version = textOf(options.version);
    const widest = this.#widest;
    const decoded = parsed ? unchecked(input) : decode(input, widest, this.#parser);
    if (!decoded.ok) return unparsed(decoded);

    // A fault in the text comes before any other, since it may be their cause: a version that is given twice, say.
    const contract = this.types.find(decoded.value, type, version !== undefined);
    if ("ok" in contract) return unparsed(faultIn(decoded, widest)) ?? contract;
    if (contract.consequential && structureOnly !== true) return unauthorized(contract);
    const limits = this.#isUniform ? widest : this.limitsFor(contract);
    if (decoded.text !== undefined && limits.maxBytes < widest.maxBytes) {
      const oversized = sizeFault(decoded.text, limits.maxBytes);
      if (oversized !== undefined) return unparsed(oversized);
    }
    const located = locate(contract, decoded.value, version);
    if (!located.ok) return unparsed(faultIn(decoded, limits)) ?? located;
    return normalizePayload(contract, decoded, located, limits);
  }
}

function textOf(header: Header): string | undefined {
  return typeof header === "object" && ArrayBuffer.isView(header)
    ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(header)
    : (header ?? undefined);
}

function normalizePayload(
  { type, routes }: Contract,
  decoded: Decoded,
  located: Located,
  limits: Limits,
): Normalized | Failure {
  const { reader, payload, version } = located;
  const stop = stopIn(decoded, located, limits);
  if (stop !== undefined) return rejection(decoded, located, limits, type, stop);
  const route = routes.up(reader);
  if (route.isIdentity) return { ok: true, value: payload, type, version, readAs: reader.name };
  const result = route.carry(payload, type, version, limits.maxIssues);
  return result.ok ? { ok: true, value: result.value, type, version, readAs: reader.name } : result;
}

/** A payload that a function found may be anywhere or nowhere in the artifact, so it takes a pass of its own. */
function stopIn(decoded: Decoded, { reader, payload, segments }: Located, limits: Limits): Stop | undefined {
  if (segments !== undefined) return reader.screen.stopIn(decoded, segments, payload, limits);
  return faultIn(decoded, limits) === undefined && reader.screen.test(payload, limits) ? undefined : NOWHERE;
}

function rejection(decoded: Decoded, located: Located, limits: Limits, type: string, stop: Stop): Failure {
  const { reader, payload, version, segments } = located;
  const fault = faultIn(decoded, limits);
  if (fault !== undefined) return unparsed(fault);
  const within = segments ? undefined : limits;
  return reader.rejection("invalid_payload", payload, { type, version }, limits.maxIssues, within, stop);
}

function unauthorized({ type }: Contract): Failure {
  const advice =
    'Read it with createArtifactReader from "schemaferry/agent", ' +
    "or pass { structureOnly: true } and authorize it yourself.";
  return failureAt("policy_missing", "", `${type} is consequential, so it needs a policy.`, { type, advice });
}

function unparsed(fault: ParseFailure): Failure;
function unparsed(fault: ParseFailure | undefined): Failure | undefined;
function unparsed(fault: ParseFailure | undefined): Failure | undefined {
  return fault && failureAt(fault.code, fault.path, fault.message);
}

import type { Decoded } from "../json/parse/decoded.js";
import { faultIn } from "../json/parse.js";
import type { PlanValidator } from "../validate/plan-validator.js";
import { NOWHERE, type Stop } from "../validate/stop.js";
import type { Contract } from "./contract.js";
import type { ContractVersion } from "./contract-version.js";
import type { Limits } from "./limits.js";
import type { Located } from "./locate.js";
import { type Failure, type Normalized, unparsed } from "./result.js";
import type { Route } from "./route.js";

/** How the payloads of one type and version are validated and normalized. It holds no part of an artifact. */
export class Reading {
  private readonly type: string;
  private readonly version: string;
  private readonly reader: ContractVersion;
  private readonly segments: readonly string[] | undefined;
  private readonly screen: PlanValidator;
  private readonly route: Route;

  constructor(
    { type, routes }: Contract,
    { version, reader, segments }: Located,
    private readonly limits: Limits,
  ) {
    this.type = type;
    this.version = version;
    this.reader = reader;
    this.segments = segments;
    this.screen = reader.screen;
    this.route = routes.up(reader);
  }

  normalize(decoded: Decoded, payload: unknown): Normalized | Failure {
    const { type, version, reader, segments, route, limits } = this;
    const stop =
      segments === undefined
        ? this.#stopApart(decoded, payload)
        : this.screen.stopIn(decoded, segments, payload, limits);
    if (stop !== undefined) return this.#rejection(decoded, payload, stop);
    if (route.isIdentity) return { ok: true, value: payload, type, version, readAs: reader.name };
    const result = route.carry(payload, type, version, limits.maxIssues);
    return result.ok ? { ok: true, value: result.value, type, version, readAs: reader.name } : result;
  }

  /** A payload that a function found may be anywhere or nowhere in the artifact, so it takes a pass of its own. */
  #stopApart(decoded: Decoded, payload: unknown): Stop | undefined {
    return faultIn(decoded, this.limits) === undefined && this.screen.test(payload, this.limits) ? undefined : NOWHERE;
  }

  #rejection(decoded: Decoded, payload: unknown, stop: Stop): Failure {
    const { type, version, reader, segments, limits } = this;
    const within = segments ? undefined : limits;
    return (
      unparsed(faultIn(decoded, limits)) ??
      reader.rejection("invalid_payload", payload, { type, version }, limits.maxIssues, within, stop)
    );
  }
}

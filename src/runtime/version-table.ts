import { preview } from "../validate/wording.js";
import type { ContractVersion } from "./contract-version.js";
import type { Engine } from "./engine.js";
import { type Failure, failureAt } from "./result.js";
import { compareVersions, parseVersion, type Version } from "./version.js";

/** Decides which registered version reads an artifact. */
export class VersionTable {
  readonly #byName: ReadonlyMap<unknown, ContractVersion>;
  readonly #isInRange: ((version: string) => boolean) | undefined;

  constructor(
    private readonly type: string,
    private readonly versions: readonly ContractVersion[],
    readonly accepts: string | undefined,
    engine: Engine,
  ) {
    this.#byName = new Map(versions.map((version) => [version.name, version]));
    this.#isInRange = accepts === undefined ? undefined : engine.rangeOf(accepts);
  }

  get(name: unknown): ContractVersion | undefined {
    return this.#byName.get(name);
  }

  /** The version of that name, or the one that reads it through `accepts`. */
  find(name: unknown): ContractVersion | undefined {
    const registered = this.#byName.get(name);
    if (registered !== undefined || this.accepts === undefined) return registered;
    const version = typeof name === "string" ? parseVersion(name) : undefined;
    if (version === undefined || !this.#isAccepted(version)) return undefined;
    const nearest = this.versions.findLast((each) => compareVersions(each.version, version) <= 0);
    return nearest !== undefined && isEarlierMinor(nearest.version, version) ? nearest : undefined;
  }

  /** The earlier versions that are claimed to read what `writer` writes. */
  readersOf(writer: ContractVersion): ContractVersion[] {
    return this.versions.filter(
      ({ version }) =>
        isEarlierMinor(version, writer.version) &&
        (writer.forwardCompatible || (this.#isAccepted(version) && this.#isAccepted(writer.version))),
    );
  }

  /** Why `name`, found at `path`, names no version here. */
  refusal(name: unknown, path: string): Failure {
    const { type, accepts } = this;
    const newer = accepts === undefined ? "" : `, and their newer minor versions in ${accepts}`;
    const supported = `Supported versions of ${type}: ${this.versions.map((each) => each.name).join(", ")}${newer}.`;
    if (name === undefined) return failureAt("missing_version", path, `No version is given. ${supported}`, { type });
    if (typeof name === "string" && parseVersion(name) !== undefined) {
      const message = `Version ${name} is not supported. ${supported}`;
      return failureAt("unsupported_version", path, message, { type, version: name });
    }
    const isNumbered = typeof name === "number" && this.#byName.has(String(name));
    const advice = isNumbered && { advice: "To read a number as a version, set layout: { numericVersion: true }." };
    const problem = typeof name === "string" ? "is not a version" : "is not a version string";
    return failureAt("malformed_version", path, `${preview(name)} ${problem}. ${supported}`, { type, ...advice });
  }

  #isAccepted({ numbers: [major, minor = 0, patch = 0] }: Version): boolean {
    return this.#isInRange?.(`${major}.${minor}.${patch}`) ?? false;
  }
}

function isEarlierMinor(earlier: Version, later: Version): boolean {
  const isSpeltAlike =
    earlier.spelling === later.spelling && earlier.text.startsWith("v") === later.text.startsWith("v");
  return isSpeltAlike && earlier.major === later.major && compareVersions(earlier, later) < 0;
}

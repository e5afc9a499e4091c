import { InputError } from "../../json/input-error.js";
import { tooLarge } from "../../json/parse/failure.js";
import { LearningParser } from "../../json/parse/learned/parser.js";
import { getOwn, hasPlainPrototype, isJsonObject } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { NormalizedOf } from "../../runtime/definition.js";
import type { Registry } from "../../runtime/registry.js";
import { failure } from "../../runtime/result.js";
import { checkSettings } from "../../runtime/settings.js";
import { isText, readDocument, readValue } from "../document.js";
import { type Artifact, type ArtifactHeader, createArtifact, ENVELOPE } from "./envelope.js";
import { citationKeysWith, citationsIn, type RunContext } from "./evidence.js";
import { type ArtifactRefusal, refusal, refusalFor } from "./refusal.js";
import { authorize, checkMeaning, type Policy, type ReadArtifact, type SemanticCheck } from "./semantics.js";

type ContractOf<Type extends string> = Type extends string ? Contract<Type> : never;
/** A contract's own type for its normalized form, or else the generated one. */
type ValueOf<Type extends string, Known> =
  Extract<Known, { type: Type }> extends Contract<Type, infer Value>
    ? unknown extends Value
      ? NormalizedOf<Type>
      : Value
    : never;
type ReadOf<Type extends string, Known> = Type extends string ? ReadArtifact<ValueOf<Type, Known>, Type> : never;
type ReadResult<Type extends string, Known = Contract> =
  ({ readonly ok: true } & ReadOf<Type, Known>) | ArtifactRefusal;

export interface ReaderOptions<
  Type extends string = string,
  Context extends RunContext = RunContext,
  Known = ContractOf<Type>,
> {
  checks?: { [Each in Type]?: readonly SemanticCheck<ReadOf<Each, Known>, Context>[] };
  policies?: { [Each in Type]?: Policy<ReadOf<Each, Known>, Context> };
  /** Properties that cite evidence, beside `evidenceIds` and `evidenceId`. */
  citationKeys?: readonly string[] | undefined;
}

/** Both methods take a value, JSON text or bytes. Checks and policies get `context` as it was given. */
export interface ArtifactReader<
  Type extends string = string,
  Context extends RunContext = RunContext,
  Known = ContractOf<Type>,
> {
  read(artifact: unknown, context: Context): Promise<ReadResult<Type, Known>>;
  /** Reads a bare payload, such as a model's reply, inside an envelope that the caller vouches for. */
  readPayload(payload: unknown, header: ArtifactHeader, context: Context): Promise<ReadResult<Type, Known>>;
}

/** Puts the envelope, the semantic checks and the policies around a registry. */
export function createArtifactReader<
  Type extends string,
  Context extends RunContext = RunContext,
  Known extends Contract = ContractOf<Type>,
>(
  registry: Registry<Type, Known>,
  options: ReaderOptions<NoInfer<Type>, Context, NoInfer<Known>> = {},
): ArtifactReader<Type, Context, Known> {
  checkSettings("createArtifactReader", options, { checks: "object", policies: "object", citationKeys: "object" });
  const { checks = {}, policies = {}, citationKeys } = options as ReaderOptions;
  // The entries of a Map and the methods of a class would never be asked, and every artifact would pass.
  for (const [name, table] of Object.entries({ checks, policies })) {
    if (!hasPlainPrototype(table))
      throw new InputError(`"${name}" must be a plain object, with artifact types as its keys`);
  }
  const stray = Object.keys({ ...checks, ...policies }).find((type) => !registry.contracts.has(type));
  if (stray !== undefined) throw new InputError(`A check or policy is given for "${stray}", which is not registered`);
  const keys = citationKeysWith(citationKeys);
  const [envelopes, payloads] = [new LearningParser(), new LearningParser()];

  async function examine(artifact: Artifact, context: RunContext): Promise<ReadResult<string>> {
    if (artifact.runId !== context.runId) return refusalFor("wrong_run", "This is not the run being read.", "/runId");
    if ((artifact.tenantId ?? context.tenantId) !== context.tenantId) {
      return refusalFor("wrong_tenant", "This is not the tenant being served.", "/tenantId");
    }
    const { type, schemaVersion: version, payload } = artifact;
    const normalized = registry.normalize(payload, { type, version, parsed: true, structureOnly: true });
    if (!normalized.ok) return normalized;
    const copy = normalized.value === payload ? ({ ok: true, value: payload } as const) : readValue(normalized.value);
    if (!copy.ok) return failure("invalid_upgrade", copy.issues, { type, version });
    const read = Object.freeze({ type, version, value: copy.value, artifact });

    const policy = getOwn(policies, type);
    // Before the checks, so that no repair is spent on an artifact that could never pass.
    if (policy === undefined && registry.contracts.get(type)?.consequential) {
      return refusalFor("policy_missing", `${type} is consequential, and the reader has no policy for it.`);
    }
    const refused =
      (await checkMeaning(read, context, getOwn(checks, type) ?? [], citationsIn(read.value, keys))) ??
      (policy === undefined ? undefined : await authorize(read, context, policy));
    return refused ?? { ok: true, ...read };
  }

  const reader: ArtifactReader = {
    async read(input, context) {
      requireRun(context);
      const widest = registry.limitsFor();
      const document = readDocument(input, widest, envelopes);
      if (!document.ok) return refusal("unreadable", document.issues);
      const { value } = document;
      // The payload is for its own contract to walk, under its own limits.
      const envelope = ENVELOPE.check(isJsonObject(value) && "payload" in value ? { ...value, payload: null } : value);
      if (!envelope.ok) return refusal("invalid_envelope", envelope.issues);
      const { maxBytes } = registry.limitsFor(envelope.value.type);
      if (maxBytes < widest.maxBytes && isText(input) && Buffer.byteLength(input) > maxBytes) {
        const { path, code, message } = tooLarge(maxBytes);
        return refusal("unreadable", [{ path, code, message }]);
      }
      return examine(value as unknown as Artifact, context);
    },
    async readPayload(input, header, context) {
      requireRun(context);
      const envelope = createArtifact({ ...header, payload: null });
      const document = readDocument(input, registry.limitsFor(envelope.type), payloads);
      if (!document.ok) return refusal("unreadable", document.issues);
      return examine(Object.freeze({ ...envelope, payload: document.value }), context);
    },
  };
  return reader as ArtifactReader<Type, Context, Known>;
}

function requireRun(context: RunContext): void {
  if (!context?.runId || !context.tenantId) throw new InputError("Reading an artifact needs a runId and a tenantId");
}

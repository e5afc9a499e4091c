// Compiled, never run. The compiler fails on an expected error that does not occur.
import type { StandardSchemaV1 } from "@standard-schema/spec";
import {
  type Contract,
  type ContractDefinition,
  createRegistry,
  defineContract,
  type FailureCode,
  refuse,
} from "schemaferry";
import { expectTypeOf } from "vitest";
import type * as Meeting from "../../../migrations/meeting-follow-up.generated.js";
import meeting from "../../../migrations/meeting-follow-up.js";
import type * as Report from "../../../migrations/research-report.generated.js";
import report from "../../../migrations/research-report.js";

const registry = createRegistry([report, meeting]);
const result = registry.normalize("");
if (!result.ok) {
  expectTypeOf(result.code).toEqualTypeOf<FailureCode>();
} else if (result.type === "research-report") {
  expectTypeOf(result.value).toEqualTypeOf<Report.Normalized>();
  expectTypeOf(result.readAs).toEqualTypeOf<"1.0.0" | "1.1.0" | "2.0.0">();
  const emitted = registry.emit("research-report", "1.1.0", result.value);
  if (emitted.ok) expectTypeOf(emitted.payload).toEqualTypeOf<Report.V1_1_0>();
  // @ts-expect-error: no such version.
  registry.emit("research-report", "1.0", result.value);
  // @ts-expect-error: no such version.
  report.emit("1.0", result.value);
  // @ts-expect-error: the value is of another type.
  registry.emit("meeting-follow-up", "1.0", result.value);
} else {
  expectTypeOf(result.value).toEqualTypeOf<Meeting.Normalized>();
}

expectTypeOf<StandardSchemaV1.InferOutput<typeof report>>().toEqualTypeOf<Report.Normalized>();
expectTypeOf(report).toExtend<Contract>();

const base = { type: "research-report", normalized: {} } as const;
const schema = {};

defineContract({
  ...base,
  versions: {
    "1.0.0": {
      schema,
      upgrade(payload) {
        expectTypeOf(payload).toEqualTypeOf<Report.V1_0_0>();
        return payload.limitations.length > 0 ? refuse("Unrated.") : { ...payload, limitations: [] };
      },
    },
  },
});
defineContract({
  ...base,
  // @ts-expect-error: `limitations` is forgotten.
  versions: { "1.0.0": { schema, upgrade: ({ question, claims }) => ({ question, claims }) } },
});
defineContract({ ...base, versions: { "1.0.0": { schema, to: "1.1.0", upgrade: (payload) => payload } } });
// @ts-expect-error: a step is held to the version that it names.
defineContract({ ...base, versions: { "1.0.0": { schema, to: "2.0.0", upgrade: (payload) => payload } } });
// @ts-expect-error: so is a downgrader.
defineContract({ ...base, versions: { "1.0.0": { schema, downgrade: (value) => value } } });
// @ts-expect-error: this version has no schema file.
defineContract({ ...base, versions: { "9.0.0": { schema } } });

const plain = defineContract({
  type: "plain",
  normalized: {},
  unversioned: "1",
  versions: {
    1: { schema, to: "2", upgrade: (payload) => payload.anything },
    2: { schema, upgrade: (payload) => ({ name: payload.name }), downgrade: (value) => value.name },
  },
});
plain.emit("2", {});
const mixed = createRegistry([plain, report]).normalize("");
if (mixed.ok && mixed.type === "plain") expectTypeOf(mixed.value).toBeUnknown();
if (mixed.ok && mixed.type === "research-report") expectTypeOf(mixed.value).toEqualTypeOf<Report.Normalized>();

const own = report.normalize("");
if (own.ok) report.emit(own.version, own.value);
const lenient = defineContract({ ...base, accepts: "^1.0.0", versions: { "1.0.0": { schema } } });
const newer = lenient.normalize("");
// @ts-expect-error: through `accepts`, the version may be one that is not registered.
if (newer.ok) lenient.emit(newer.version, newer.value);
if (newer.ok) lenient.emit(newer.readAs, newer.value);

defineContract({ ...base, versions: { "1.1.0": { schema, to: "2.0.0", upgrade: [{ op: "wrap", path: "/a" }] } } });
// @ts-expect-error: `remove` needs a reason.
defineContract({ ...base, versions: { "1.1.0": { schema, upgrade: [{ op: "remove", path: "/a" }] } } });
// @ts-expect-error: a question is still open.
defineContract({ ...base, versions: { "1.1.0": { schema, upgrade: [{ op: "todo", path: "/a", question: "?" }] } } });
defineContract({
  ...base,
  versions: {
    "1.0.0": {
      schema,
      from: "1.1.0",
      downgrade(payload) {
        expectTypeOf(payload).toEqualTypeOf<Report.V1_1_0>();
        return refuse("No way back.");
      },
    },
  },
});

const annotated: ContractDefinition<"research-report"> = { ...base, versions: { "2.0.0": { schema } } };
defineContract(annotated);
defineContract<"research-report">({ ...base, accepts: "^2.0.0", versions: { "2.0.0": { schema } } });

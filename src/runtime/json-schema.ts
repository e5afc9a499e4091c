import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import { InputError } from "../json/input-error.js";
import type { JsonObject } from "../json/value.js";
import { derive, revise, type SchemaNode } from "../schema/node.js";
import { NO_TYPE, OBJECT, typeOf } from "../schema/types.js";
import { writeSchema } from "../schema/write.js";
import type { Contract } from "./contract.js";

const DRAFTS = new Map([
  ["draft-07", "draft-07"],
  ["draft-2020-12", "2020-12"],
] as const);

/** A contract's side of Standard JSON Schema. The input is what a writer should write: an artifact of the newest version. */
export function jsonSchemaOf(
  contract: Contract,
  side: "input" | "output",
  options: StandardJSONSchemaV1.Options,
): Record<string, unknown> {
  if (side === "input") return written(artifactOf(contract), options);
  const { normalized } = contract;
  return normalized.model?.["~standard"].jsonSchema.output(options) ?? written(normalized.node, options);
}

function written(node: SchemaNode, { target }: StandardJSONSchemaV1.Options): JsonObject {
  const draft = DRAFTS.get(target as "draft-07");
  if (draft !== undefined) return writeSchema(node, { draft });
  throw new InputError(`A contract gives its JSON Schema as ${[...DRAFTS.keys()].join(" or ")}, and not as ${target}.`);
}

function artifactOf({ type, layout, newest, unversioned }: Contract): SchemaNode {
  const version = layout.version.source === false ? unversioned : newest;
  const { payload } = layout;
  if (version === undefined || payload.segments === undefined || typeof layout.version.source === "function") {
    const remedy = 'Its layout needs a JSON Pointer to the payload, and one to the version or else "unversioned"';
    throw new InputError(`No JSON Schema describes the artifacts of ${type}. ${remedy}.`);
  }
  const { node } = version;
  const closed = derive(node, { types: OBJECT, additionalProperties: derive(node, { types: NO_TYPE }) });

  /** `parent` with `child` required at these steps. */
  const withMember = (parent: SchemaNode, [name, ...rest]: readonly string[], child: SchemaNode): SchemaNode => {
    if (name === undefined) return child;
    const member = withMember(parent.properties?.get(name) ?? closed, rest, child);
    const required = [...new Set([...(parent.required ?? []), name])];
    return revise(parent, { properties: new Map(parent.properties).set(name, member), required });
  };
  const labels = [
    [layout.type.segments, type],
    [layout.version.segments, layout.spell(version.name)],
  ] as const;
  return labels.reduce(
    (artifact, [steps, label]) =>
      steps ? withMember(artifact, steps, derive(node, { types: typeOf(label), values: [label] })) : artifact,
    withMember(closed, payload.segments, node),
  );
}

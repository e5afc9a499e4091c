import type { StandardTypedV1 } from "@standard-schema/spec";
import { InputError } from "../../../json/input-error.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { derive } from "../../../schema/node.js";
import type { SchemaOptions } from "../../../schema/options.js";
import { OBJECT } from "../../../schema/types.js";
import type { Issue } from "../../../validate/issue.js";
import { readDocument } from "../../document.js";
import { Shape } from "../../task/shape.js";
import { plan } from "./plan.js";
import { restore } from "./restore.js";
import type { Subset } from "./subset.js";
import type { Member, Unexpressed, Variant } from "./variant.js";
import { writeStrict } from "./write.js";

export type StrictReply<Output = JsonValue> =
  { ok: true; value: Output } | { ok: false; code: "invalid_reply"; issues: readonly Issue[] };

/** What `read` gives: a model's output, or JSON. */
export type ReplyOf<Schema> = Schema extends StandardTypedV1 ? StandardTypedV1.InferOutput<Schema> : JsonValue;

export interface StrictSchema<Output = JsonValue> {
  /** For a structured output's `schema`, or for the parameters of a tool with `strict: true`. */
  readonly schema: JsonObject & { type: "object" };
  readonly unexpressed: readonly Unexpressed[];
  /** Maps a reply (JSON text, bytes or a value) back, and validates it against the original. A model gives its output. */
  read(reply: unknown): StrictReply<Output>;
}

/** A schema in a provider's subset. Its root must be one object, so any other schema goes inside `{ "value": … }`. */
export function toStrict<Output>(original: unknown, options: SchemaOptions, subset: Subset): StrictSchema<Output> {
  const shape = new Shape(original, options, "schema");
  const { node } = shape;
  const { slot, unexpressed } = plan(node, subset);
  const [first, second] = slot.variants;
  if (first === undefined) throw new InputError("The schema accepts no value, so there is nothing to ask a model for");
  const wrapped = second !== undefined || first.type !== OBJECT;
  const members = new Map<string, Member>([["value", { ...slot, absence: "never" }]]);
  const wrapper: Variant = { type: OBJECT, nodes: [], whole: derive(node), members, uses: 1 };

  function read(reply: unknown): StrictReply<Output> {
    const parsed = readDocument(reply);
    if (!parsed.ok) return refuse(parsed.issues);
    let sent = parsed.value;
    if (wrapped) {
      if (!isJsonObject(sent) || sent.value === undefined || Object.keys(sent).length !== 1) {
        return refuse([{ path: "", code: "required", message: 'Must be an object with the one property "value".' }]);
      }
      sent = sent.value;
    }
    const checked = shape.read(subset.hasOptionals ? sent : restore(sent, slot));
    return checked.ok ? { ok: true, value: checked.value as Output } : refuse(checked.issues);
  }

  const schema = wrapped ? writeStrict(wrapper, undefined, subset) : writeStrict(first, slot.description, subset);
  return { schema: { ...schema, type: "object" }, unexpressed, read };
}

function refuse(issues: readonly Issue[]): StrictReply<never> {
  return { ok: false, code: "invalid_reply", issues };
}

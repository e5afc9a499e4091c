import { isJsonObject } from "../../../json/value.js";
import type { DialectName } from "../../../schema/options.js";
import { normalizedMediaType } from "../api/bodies.js";
import { composed, type Description, portable } from "../api/description.js";
import type { Body, Schema, Unread } from "../api/model.js";
import type { Part } from "../part.js";
import { withTraits } from "./traits.js";

/** A message, and its key in a channel's `messages` if it has one. */
export type NamedMessage = readonly [key: string | undefined, message: Part];

const FORMATS: [RegExp, DialectName][] = [
  [/^application\/vnd\.aai\.asyncapi\b/, "draft-07"],
  [/^application\/schema\+(?:json|yaml)(?:;version=draft-07|$)/, "draft-07"],
  [/^application\/vnd\.oai\.openapi[^;]*(?:;version=3\.0|$)/, "openapi-3.0"],
];
/** HTTP's `type` only repeats the action, and version 3 has dropped it. */
const isIdle = (protocol: string, key: string): boolean =>
  key === "description" || key === "bindingVersion" || (protocol === "http" && key === "type");

/** Gathers the settings and schemas of an operation that pass only as they are. */
export class UnreadParts {
  readonly #parts = new Map<string, Unread>();

  constructor(private readonly description: Description) {}

  get all(): Map<string, Unread> {
    return this.#parts;
  }

  add(label: string, reason: string, part: Part): void {
    this.#parts.set(label, { reason, parts: [...(this.#parts.get(label)?.parts ?? []), part] });
  }

  /** Bindings say how a protocol carries the message: its key, queue, exchange or quality of service. */
  addBindings(owner: string, written: Part): void {
    for (const [protocol, binding] of this.description.members(written)) {
      const settings = this.description
        .object(binding)
        .entries()
        .filter(([key]) => !isIdle(protocol, key));
      const value = Object.fromEntries(settings.map(([key, setting]) => [key, portable(setting)]));
      if (settings.length > 0)
        this.add(`${owner} ${protocol} bindings`, "bindings are not compared", composed(binding, value));
    }
  }
}

/** Reads the messages of an operation. One whose payload is in another format accepts anything, and is noted as unread. */
export function bodiesOf(description: Description, messages: readonly NamedMessage[], unread: UnreadParts): Body[] {
  const named = messages.map(([key, written]) => {
    const part = description.object(written);
    const field = (name: string): Part => withTraits(description, part, name);
    const names = [field("name").value, field("messageId").value, part.pointer.match(/\/messages\/([^/]+)$/)?.[1], key];
    return { part, field, names: names.filter((name) => typeof name === "string") };
  });
  const distinct = [...new Map(named.map((message) => [message.part.value, message])).values()];
  return distinct
    .sort((a, b) => String(a.names[0]).localeCompare(String(b.names[0]), "en"))
    .map(({ part, field, names }) => {
      unread.addBindings("the message's", field("bindings"));
      const correlation = description.object(field("correlationId")).at("location");
      if (correlation.value !== undefined)
        unread.add("the correlation id", "where it is kept is not compared", correlation);
      const schemaOf = (label: string, written: Part, format: unknown): Schema => {
        const target = isJsonObject(written.value) ? resolved(description, written) : written;
        const isWrapped =
          target.text("schemaFormat") !== undefined ||
          (target.get("schema") !== undefined &&
            target.entries().every(([key]) => key === "schema" || key.startsWith("x-")));
        const [schema, named] = isWrapped ? [target.at("schema"), target.text("schemaFormat")] : [written, format];
        const dialect =
          typeof named === "string"
            ? FORMATS.find(([pattern]) => pattern.test(normalizedMediaType(named)))?.[1]
            : "draft-07";
        if (dialect) return { part: schema, dialect };
        unread.add(
          `the ${label} in ${String(named).replace(/(?:\+\w+)?(?:;.*)?$/, "")}`,
          "that format is not read",
          schema,
        );
        return description.schema(composed(schema, {}));
      };
      const headers = field("headers");
      return {
        part,
        names,
        mediaType: normalizedMediaType(
          String(field("contentType").value ?? description.root.text("defaultContentType") ?? ""),
        ),
        schema: schemaOf("payload", part.at("payload"), field("schemaFormat").value),
        headers: headers.value === undefined ? undefined : schemaOf("headers", headers, undefined),
      };
    });
}

/** A reference that leads nowhere is left for the comparison of schemas to judge. */
function resolved(description: Description, part: Part): Part {
  const seen = new Set([part]);
  for (const each of seen) {
    const reference = each.text("$ref");
    const target = reference === undefined ? undefined : description.target(reference, each.document);
    if (target) seen.add(target);
  }
  return [...seen].at(-1) as Part;
}

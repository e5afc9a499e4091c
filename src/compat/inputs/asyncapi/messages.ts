import type { DialectName } from "../../../schema/options.js";
import { composed, type Description, portable } from "../api/description.js";
import { normalizedMediaType } from "../api/encoding.js";
import type { Body, Schema } from "../api/model.js";
import { targetOf } from "../api/subtypes.js";
import type { UnreadParts } from "../api/unread.js";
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

/** The keys of a message that may hold an object or a list. */
const MESSAGE_KEYS = ["headers", "payload", "correlationId", "tags", "externalDocs", "bindings", "examples", "traits"];

/** Bindings say how each protocol carries a message: its key, queue, exchange or quality of service. */
export function bindingsOf(description: Description, written: Part): [protocol: string, settings: Part][] {
  return description.members(written).flatMap(([protocol, binding]) => {
    const settings = description.entries(binding).filter(([key]) => !isIdle(protocol, key));
    const value = Object.fromEntries(settings.map(([key, setting]) => [key, portable(setting)]));
    return settings.length > 0 ? [[protocol, composed(binding, value)]] : [];
  });
}

export function addBindings(description: Description, unread: UnreadParts, owner: string, written: Part): void {
  for (const [protocol, settings] of bindingsOf(description, written)) {
    unread.add(`${owner} ${protocol} bindings`, "bindings are not compared", settings);
  }
}

/** Notes a runtime expression, which says where in a message something is kept. */
export function addLocation(description: Description, unread: UnreadParts, label: string, holder: Part): void {
  unread.add(label, "where it is kept is not compared", description.object(holder).at("location"));
}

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
      unread.addStrays(part, MESSAGE_KEYS);
      addBindings(description, unread, "the message's", field("bindings"));
      addLocation(description, unread, "the correlation id", field("correlationId"));
      const headers = field("headers");
      const contentType = field("contentType").value ?? description.root.text("defaultContentType") ?? "";
      return {
        part,
        names,
        mediaType: normalizedMediaType(String(contentType)),
        schema: schemaOf(description, unread, "payload", part.at("payload"), field("schemaFormat").text()),
        headers: headers.value === undefined ? undefined : schemaOf(description, unread, "headers", headers),
      };
    });
}

/** Version 3 wraps a schema with its format. One in another format accepts anything, and is noted as unread. */
function schemaOf(
  description: Description,
  unread: UnreadParts,
  label: string,
  written: Part,
  format?: string,
): Schema {
  // A reference that leads nowhere is left for the comparison of schemas to judge.
  const chain = new Set([written]);
  for (const link of chain) chain.add(targetOf(link, description) ?? link);
  const target = [...chain].at(-1) as Part;
  const isWrapped =
    target.text("schemaFormat") !== undefined ||
    (target.get("schema") !== undefined && target.entries().every(([key]) => key === "schema" || key.startsWith("x-")));
  if (isWrapped) unread.addStrays(target, ["schema"]);
  const [part, named] = isWrapped ? [target.at("schema"), target.text("schemaFormat")] : [written, format];
  const dialect = named ? FORMATS.find(([pattern]) => pattern.test(normalizedMediaType(named)))?.[1] : "draft-07";
  if (dialect) return { part, dialect };
  unread.add(`the ${label} in ${named?.replace(/(?:\+\w+)?(?:;.*)?$/, "")}`, "that format is not read", part);
  return description.schema(composed(part, {}));
}

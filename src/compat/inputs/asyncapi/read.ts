import { append } from "../../../collections/groups.js";
import { SchemaError } from "../../../schema/error.js";
import { credentialOf, requirementOf } from "../api/access.js";
import type { ApiReader } from "../api/compare.js";
import { composed, type Description, portable } from "../api/description.js";
import { SIMPLE } from "../api/encoding.js";
import {
  type Credential,
  type Flow,
  NOTHING_READ,
  namesIn,
  type Operation,
  opposite,
  type Parameter,
  type Server,
  type Traffic,
  withoutNames,
} from "../api/model.js";
import { UnreadParts } from "../api/unread.js";
import { variablesOf } from "../api/urls.js";
import type { Part } from "../part.js";
import { addBindings, addLocation, bindingsOf, bodiesOf, type NamedMessage } from "./messages.js";
import { isVersion2, withTraits } from "./traits.js";

/** One way in which the application uses a channel, in the terms of either version. */
interface Use {
  readonly flow: Flow;
  readonly address: string;
  readonly channel: Part;
  /** The operation or the reply. For a channel that no operation names, the channel. */
  readonly part: Part;
  readonly isImplied?: boolean;
  messages(): NamedMessage[];
}

const ACTIONS = { input: "receive", output: "send" } as const;
/** The keys that may hold an object or a list: in a channel or an operation, and then in each version's. */
const KEYS = ["tags", "externalDocs", "bindings", "servers", "parameters", "security", "traits"];
const KEYS_IN_VERSION_2 = [...KEYS, "publish", "subscribe", "message"];
const KEYS_IN_VERSION_3 = [...KEYS, "messages", "channel", "reply", "address"];

/** Reads AsyncAPI 2 and 3. The application is no more the owner of a message than its peers, so `readOnly` says nothing. */
export const ASYNCAPI: ApiReader = {
  reading: { input: { pointsFromRoot: true, closesExtensibleEnums: true }, output: { pointsFromRoot: true } },
  operationsOf(description) {
    const faulty: Operation[] = [];
    const guarded = (name: string, part: Part, read: () => Use[]): Use[] => {
      const operation = outline(name, name, name, "input", [part]);
      const uses = operation.unread.attempt("the operation", [part], read);
      if (!uses) faulty.push(operation);
      return uses ?? [];
    };
    const channels = description.entries(description.root.at("channels"));
    if (isVersion2(description)) {
      const uses = channels.flatMap(([address, item]) =>
        guarded(address, item, () => usesInVersion2(description, address, item)),
      );
      return [...operationsOf(description, uses), ...faulty];
    }
    const operations = description.entries(description.root.at("operations"));
    const uses = operations.flatMap(([id, operation]) =>
      guarded(id, operation, () => [useInVersion3(description, operation)]),
    );
    const named = new Set(uses.flatMap(({ channel, part }) => [channel.value, replyChannelOf(description, part)]));
    // Nothing says which way the messages of a channel with no operation travel, so both must hold.
    const implied = channels.flatMap(([id, written]) =>
      guarded(id, written, () => {
        const channel = description.object(written);
        const use = { address: addressOf(channel), channel, part: channel, isImplied: true };
        const flows = named.has(channel.value) ? [] : (["input", "output"] as const);
        return flows.map((flow) => ({ ...use, flow, messages: () => messagesOn(description, channel) }));
      }),
    );
    return [...operationsOf(description, [...uses, ...implied]), ...faulty];
  },
};

/** Version 2 speaks of what others do: the application receives what they `publish`. */
function usesInVersion2(description: Description, address: string, item: Part): Use[] {
  const members = description.entries(item);
  // Its members beside a `$ref` count with those of the target, which may be in another file.
  const isSplit = item.get("$ref") !== undefined && item.entries().length > 1;
  const merged = () => composed(item, Object.fromEntries(members.map(([key, member]) => [key, portable(member)])));
  const channel = isSplit ? merged() : description.object(item);
  return (["publish", "subscribe"] as const).flatMap((verb): Use[] => {
    const part = description.object(channel.at(verb));
    const messages = (): NamedMessage[] => {
      const message = description.object(part.at("message"));
      return (message.get("oneOf") === undefined ? [message] : description.list(message.at("oneOf"))).map((each) => [
        undefined,
        each,
      ]);
    };
    return part.value === undefined
      ? []
      : [{ flow: verb === "publish" ? "input" : "output", address, channel, part, messages }];
  });
}

function useInVersion3(description: Description, written: Part): Use {
  const part = description.object(written);
  const action = part.text("action");
  if (action !== "send" && action !== "receive")
    throw new SchemaError(part.locate("action"), '"action" must be "send" or "receive"');
  return useOf(description, part, action === "receive" ? "input" : "output");
}

/** For an operation or a reply. Without a list of its own, it has all of its channel's messages. */
function useOf(description: Description, part: Part, flow: Flow): Use {
  const channel = description.object(part.at("channel"));
  const listed = (): NamedMessage[] =>
    description.list(part.at("messages")).map((each) => [each.text("$ref")?.replace(/.*\//, ""), each]);
  const messages = (): NamedMessage[] =>
    part.get("messages") === undefined ? messagesOn(description, channel) : listed();
  return { flow, address: addressOf(channel), channel, part, messages };
}

/** A channel that lists no messages leaves them open, as an operation with no `message` does in version 2. */
function messagesOn(description: Description, channel: Part): NamedMessage[] {
  const messages = channel.at("messages");
  return messages.value === undefined ? [[undefined, messages]] : description.entries(messages);
}

/** A channel whose address is only known at run time goes by its id. */
function addressOf(channel: Part): string {
  return channel.text("address") ?? `(${channel.pointer.replace(/.*\//, "")})`;
}

function replyOf(description: Description, operation: Part): Part {
  return description.object(withTraits(description, operation, "reply"));
}

/** A faulty reply is noted once its operation is read. */
function replyChannelOf(description: Description, operation: Part): unknown {
  const read = (): unknown => description.object(replyOf(description, operation).at("channel")).value;
  return new UnreadParts().attempt("the reply", [], read);
}

function outline(key: string, name: string, address: string, flow: Flow, sources: Part[]): Operation {
  return { key, name, address, flow, part: sources[0] as Part, sources, unread: new UnreadParts(), ...NOTHING_READ };
}

/** Peers see only an address, so the uses of one address in one direction are one operation. */
function operationsOf(description: Description, uses: readonly Use[], parent?: Operation): Operation[] {
  const groups = new Map<string, Use[]>();
  for (const use of uses) append(groups, `${withoutNames(use.address)} ${ACTIONS[use.flow]}`, use);
  return [...groups].map(([key, group]) => {
    const { address, flow } = group[0] as Use;
    const sources = [...group.flatMap(({ part, channel }) => [part, channel]), ...description.settings];
    const base = parent
      ? outline(`${parent.key} reply ${key}`, `the reply to ${parent.name}`, address, flow, sources)
      : outline(key, `${ACTIONS[flow]} ${address}`, address, flow, sources);
    return base.unread.attempt("the operation", sources, () => readOperation(description, base, group)) ?? base;
  });
}

function readOperation(description: Description, base: Operation, uses: readonly Use[]): Operation {
  const { flow, part, unread } = base;
  const replies = uses.map((use) => replyOf(description, use.part)).filter(({ value }) => value !== undefined);
  const replyUses = replies.map((reply) => useOf(description, reply, opposite(flow)));
  const read = (): Traffic => {
    const [channel, ...others] = new Map(uses.map((use) => [use.channel.value, use.channel])).values();
    const operations = uses.flatMap((use) => (use.isImplied ? [] : use.part));
    const channels = [channel as Part, ...others];
    const keys = isVersion2(description) ? KEYS_IN_VERSION_2 : KEYS_IN_VERSION_3;
    for (const each of [...channels, ...operations]) unread.addStrays(each, keys);
    for (const each of channels) addBindings(description, unread, "the channel's", each.at("bindings"));
    for (const each of operations) {
      addBindings(description, unread, "the operation's", withTraits(description, each, "bindings"));
    }
    for (const each of others) unread.add("the parameters", "two channels have this address", each.at("parameters"));
    for (const reply of replies) addLocation(description, unread, "the address of the reply", reply.at("address"));

    const parameters = new Map<string, Parameter>();
    for (const [index, name] of namesIn(base.address).entries()) {
      const parameter = parameterOf(description, channel as Part, name);
      unread.addStrays(parameter.part, isVersion2(description) ? ["schema"] : ["enum", "examples"]);
      addLocation(description, unread, `parameter ${index + 1} of the address`, parameter.part);
      parameters.set(`path ${index}`, parameter);
    }
    const messages = uses.flatMap((use) => use.messages());
    const bodies = bodiesOf(description, messages, unread);
    return { request: { flow, part, parameters, bodies, isBodyRequired: true }, responses: new Map() };
  };
  return {
    ...base,
    isImplied: uses.every((use) => use.isImplied),
    servers: uses.flatMap((use) => serversOf(description, use, unread)),
    read,
    followUps: () => operationsOf(description, replyUses, base),
  };
}

/** In version 3 a parameter is a string, and has at most an `enum` and a `default`. */
function parameterOf(description: Description, channel: Part, name: string): Parameter {
  const part = description.object(description.object(channel.at("parameters")).at(name));
  const keywords = part
    .entries()
    .flatMap(([key, { value }]) => (key === "enum" || key === "default" ? [[key, value]] : []));
  const written = isVersion2(description)
    ? part.at("schema")
    : composed(part, { type: "string", ...Object.fromEntries(keywords) });
  return { place: "path", name, part, isRequired: true, schema: description.schema(written), encoding: SIMPLE };
}

/** A client must meet both its server's security and the operation's. */
function serversOf(description: Description, { channel, part: operation }: Use, unread: UnreadParts): Server[] {
  const all = description.object(description.root.at("servers"));
  const listed = description.list(channel.at("servers")).map((each) => {
    if (typeof each.value !== "string") return each;
    if (all.get(each.value) === undefined)
      unread.add("the servers", `none is named ${JSON.stringify(each.value)}`, each);
    return all.at(each.value);
  });
  const own = withTraits(description, operation, "security");
  const servers = listed.length > 0 ? listed : all.entries().map(([, server]) => server);
  return (servers.length > 0 ? servers : [all.at("-")]).map((written) => {
    const part = description.object(written);
    const location =
      part.text("url")?.replace(/^[^/]*:\/\//, "") ?? (part.text("host") ?? "") + (part.text("pathname") ?? "");
    const security = alternativesOf(description, part.at("security")).flatMap((first) =>
      alternativesOf(description, own).map((second) => [...first, ...second]),
    );
    const securityPart = own.value === undefined ? part.at("security") : own;
    const url = location && `${part.text("protocol") ?? ""}://${location}`;
    const bindings = bindingsOf(description, part.at("bindings")).map(([protocol, { value }]) => [protocol, value]);
    const settings = composed(part, [String(part.get("protocolVersion")), Object.fromEntries(bindings)]);
    return { part, url, variables: variablesOf(description, part), security, securityPart, settings };
  });
}

/** Version 2 names the schemes, as OpenAPI does. Version 3 lists them, each with its scopes. */
function alternativesOf(description: Description, security: Part): Credential[][] {
  const alternatives = description.list(security).map((written) => {
    if (isVersion2(description)) return requirementOf(description, written);
    const scheme = description.object(written);
    const name = written.text("$ref")?.replace(/.*\//, "") ?? scheme.text("type") ?? "";
    return [credentialOf(name, scheme, scheme.at("scopes"))];
  });
  return alternatives.length > 0 ? alternatives : [[]];
}

import { SchemaError } from "../../../schema/error.js";
import { append } from "../../../view/groups.js";
import { credentialOf } from "../api/access.js";
import type { ApiReader } from "../api/compare.js";
import { attempt, composed, type Description } from "../api/description.js";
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
  type Unread,
  withoutNames,
} from "../api/model.js";
import type { Part } from "../part.js";
import { bodiesOf, type NamedMessage, UnreadParts } from "./messages.js";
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

/** Reads AsyncAPI 2 and 3. The application is no more the owner of a message than its peers, so `readOnly` says nothing. */
export const ASYNCAPI: ApiReader = {
  reading: { input: { closesExtensibleEnums: true }, output: {} },
  operationsOf(description) {
    const faulty: Operation[] = [];
    const guarded = (name: string, part: Part, read: () => Use[]): Use[] => {
      const unread = new Map<string, Unread>();
      const uses = attempt(unread, "the operation", [part], read);
      if (!uses) faulty.push({ ...outline(name, name, name, [part]), unread });
      return uses ?? [];
    };
    const channels = description.object(description.root.at("channels")).entries();
    if (isVersion2(description)) {
      const uses = channels.flatMap(([address, item]) =>
        guarded(address, item, () => usesInVersion2(description, address, item)),
      );
      return [...operationsOf(description, uses), ...faulty];
    }
    const operations = description.object(description.root.at("operations")).entries();
    const uses = operations.flatMap(([id, operation]) =>
      guarded(id, operation, () => [useInVersion3(description, operation)]),
    );
    const named = new Set(uses.flatMap(({ channel, part }) => [channel.value, replyChannelOf(description, part)]));
    // Nothing says which way the messages of a channel with no operation travel, so both must hold.
    const implied = channels.flatMap(([id, written]) =>
      guarded(id, written, () => {
        const channel = description.object(written);
        const use = {
          address: addressOf(channel),
          channel,
          part: channel,
          isImplied: true,
          messages: () => description.object(channel.at("messages")).entries(),
        };
        return named.has(channel.value)
          ? []
          : [
              { ...use, flow: "input" },
              { ...use, flow: "output" },
            ];
      }),
    );
    return [...operationsOf(description, [...uses, ...implied]), ...faulty];
  },
};

/** Version 2 speaks of what others do: the application receives what they `publish`. */
function usesInVersion2(description: Description, address: string, item: Part): Use[] {
  const channel = description.object(item);
  return (["publish", "subscribe"] as const).flatMap((verb): Use[] => {
    const part = description.object(item.get(verb) === undefined ? channel.at(verb) : item.at(verb));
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
    part.get("messages") === undefined ? description.object(channel.at("messages")).entries() : listed();
  return { flow, address: addressOf(channel), channel, part, messages };
}

/** A channel whose address is only known at run time goes by its id. */
function addressOf(channel: Part): string {
  return channel.text("address") ?? `(${channel.pointer.replace(/.*\//, "")})`;
}

function replyChannelOf(description: Description, operation: Part): unknown {
  return attempt(
    new Map(),
    "",
    [],
    () => description.object(description.object(operation.at("reply")).at("channel")).value,
  );
}

function outline(key: string, name: string, address: string, sources: Part[]): Operation {
  return { key, name, address, part: sources[0] as Part, sources, ...NOTHING_READ };
}

/** Peers see only an address, so the uses of one address in one direction are one operation. */
function operationsOf(description: Description, uses: readonly Use[], parent?: Operation): Operation[] {
  const groups = new Map<string, Use[]>();
  for (const use of uses) append(groups, `${withoutNames(use.address)} ${ACTIONS[use.flow]}`, use);
  return [...groups].map(([key, group]) => {
    const { address, flow } = group[0] as Use;
    const sources = [...group.flatMap(({ part, channel }) => [part, channel]), ...description.settings];
    const base = parent
      ? outline(`${parent.key} reply ${key}`, `the reply to ${parent.name}`, address, sources)
      : outline(key, `${ACTIONS[flow]} ${address}`, address, sources);
    const unread = new Map<string, Unread>();
    return (
      attempt(unread, "the operation", sources, () => readOperation(description, base, group)) ?? { ...base, unread }
    );
  });
}

function readOperation(description: Description, base: Operation, uses: readonly Use[]): Operation {
  const { flow, channel, address } = uses[0] as Use;
  const unread = new UnreadParts(description);
  for (const each of new Map(uses.map((use) => [use.channel.value, use.channel])).values())
    unread.addBindings("the channel's", each.at("bindings"));
  for (const { part, isImplied } of uses) {
    if (!isImplied) unread.addBindings("the operation's", withTraits(description, part, "bindings"));
  }
  const replies = uses
    .map(({ part }) => description.object(part.at("reply")))
    .filter(({ value }) => value !== undefined);
  for (const reply of replies) {
    const location = description.object(reply.at("address")).at("location");
    if (location.value !== undefined)
      unread.add("the address of the reply", "where it is kept is not compared", location);
  }
  const replyUses = replies.map((reply) => useOf(description, reply, opposite(flow)));
  const parameters = new Map(
    namesIn(address).map((name, index) => [`path ${index}`, parameterOf(description, channel, name)]),
  );
  const bodies = bodiesOf(
    description,
    uses.flatMap((use) => use.messages()),
    unread,
  );
  return {
    ...base,
    isImplied: uses.every((use) => use.isImplied),
    servers: uses.flatMap((use) => serversOf(description, use)),
    request: { flow, part: base.part, parameters, bodies, isBodyRequired: true },
    unread: unread.all,
    followUps: () => operationsOf(description, replyUses, base),
  };
}

/** In version 3 a parameter is a string, and has at most an `enum`. */
function parameterOf(description: Description, channel: Part, name: string): Parameter {
  const part = description.object(description.object(channel.at("parameters")).at(name));
  const written = isVersion2(description)
    ? part.at("schema")
    : composed(part, { type: "string", ...(part.get("enum") !== undefined && { enum: part.get("enum") }) });
  return { place: "path", name, part, isRequired: true, schema: description.schema(written), encoding: SIMPLE };
}

/** A client must meet both its server's security and the operation's. */
function serversOf(description: Description, { channel, part: operation }: Use): Server[] {
  const all = description.object(description.root.at("servers"));
  const listed = description
    .list(channel.at("servers"))
    .map((each) => (typeof each.value === "string" ? all.at(each.value) : each));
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
    return { part, url, variables: part.at("variables"), security, securityPart };
  });
}

/** Version 2 names the schemes, as OpenAPI does. Version 3 lists them, each with its scopes. */
function alternativesOf(description: Description, security: Part): Credential[][] {
  const valuesOf = (list: Part): unknown[] => list.items().map(({ value }) => value);
  const alternatives = description.list(security).map((written) => {
    const each = description.object(written);
    if (!isVersion2(description))
      return [
        credentialOf(
          written.text("$ref")?.replace(/.*\//, "") ?? each.text("type") ?? "",
          each,
          valuesOf(each.at("scopes")),
        ),
      ];
    const schemes = description.root.at("components", "securitySchemes");
    return each
      .entries()
      .map(([name, scopes]) => credentialOf(name, description.object(schemes.at(name)), valuesOf(scopes)));
  });
  return alternatives.length > 0 ? alternatives : [[]];
}

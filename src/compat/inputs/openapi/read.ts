import { SchemaError } from "../../../schema/error.js";
import { requirementOf } from "../api/access.js";
import type { ApiReader } from "../api/compare.js";
import type { Description } from "../api/description.js";
import { SIMPLE } from "../api/encoding.js";
import {
  ANY_METHOD,
  type Flow,
  type Message,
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
import type { Part } from "../part.js";
import { OPENAPI_3 } from "./openapi-3.js";
import type { Context, Spelling } from "./spelling.js";
import { SWAGGER } from "./swagger.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/** Where the operations of one path item stand. */
interface Route {
  /** A path, a webhook's name or a callback's expression. */
  readonly address: string;
  /** The way that its requests travel. */
  readonly flow: Flow;
  readonly keyOf: (method: string) => string;
  readonly nameOf: (method: string) => string;
}

/** Reads Swagger 2.0 and OpenAPI 3.0 to 3.2. */
export const OPENAPI: ApiReader = {
  reading: { input: { omit: "readOnly", closesExtensibleEnums: true }, output: { omit: "writeOnly" } },
  operationsOf(description) {
    const { root } = description;
    const paths = ["paths", "x-ms-paths"].flatMap((key) => description.members(root.at(key)));
    const webhooks = ["webhooks", "x-webhooks"].flatMap((key) => description.entries(root.at(key)));
    return [
      ...paths.flatMap(([address, item]) =>
        operationsAt(description, item, {
          address,
          flow: "input",
          keyOf: (method) => `${withoutNames(address)} ${method}`,
          nameOf: (method) => `${method} ${address}`,
        }),
      ),
      ...webhooks.flatMap(([address, item]) =>
        operationsAt(description, item, {
          address,
          flow: "output",
          keyOf: (method) => `webhook ${address} ${method}`,
          nameOf: (method) => `the webhook ${method} ${address}`,
        }),
      ),
    ];
  },
};

function operationsAt(description: Description, written: Part, route: Route): Operation[] {
  const { address, flow, keyOf, nameOf } = route;
  const unread = new UnreadParts();
  /** `read` gives the rest of the operation, unless that is faulty. */
  const operationOf = (method: string, sources: Part[], read: (base: Operation) => Operation) => {
    const heading = { key: keyOf(method), name: nameOf(method), method, address, flow, part: sources[0] as Part };
    const base = { ...heading, sources, unread: new UnreadParts(unread), ...NOTHING_READ };
    return base.unread.attempt("the operation", sources, () => read(base)) ?? base;
  };
  const members = new Map(unread.attempt("the path", [written], () => description.entries(written)));
  const inherited = (key: string): Part => members.get(key) ?? written.at(key);
  const [parameters, servers] = [inherited("parameters"), inherited("servers")];
  const methods = [...members].filter(([key, { value }]) => METHODS.includes(key.toLowerCase()) && value !== undefined);
  unread.addStrays(members, ["parameters", "servers", "additionalOperations", ...methods.map(([key]) => key)]);
  methods.push(...inherited("additionalOperations").entries());
  if (methods.length === 0 && unread.size > 0) return [operationOf(ANY_METHOD, [written], (base) => base)];
  return methods.map(([key, part]) =>
    operationOf(key.toUpperCase(), [part, parameters, servers, ...description.settings], (base) =>
      readOperation(description, base, parameters, servers),
    ),
  );
}

function readOperation(description: Description, base: Operation, pathParameters: Part, pathServers: Part): Operation {
  const { flow, unread } = base;
  const part = description.object(base.part);
  const context = { description, operation: part, unread };
  const spelling = description.dialect === "swagger-2.0" ? SWAGGER : OPENAPI_3;
  const access = [part.at("servers"), part.at("security"), pathServers, ...description.access];
  const servers = unread.attempt("the servers or the security", access, () =>
    serversOf(context, spelling, pathServers, flow),
  );
  const callbacks = unread.attempt("the callbacks", [part.at("callbacks")], () =>
    description
      .entries(part.at("callbacks"))
      .flatMap(([name, callback]) => description.members(callback).map((member) => [name, ...member] as const)),
  );
  const read = (): Traffic => {
    unread.addStrays(part, spelling.operationKeys);
    if (part !== base.part) unread.addStrays(base.part, ["tags", "externalDocs"]);
    const request = requestOf(context, spelling, base, pathParameters);
    return { request, responses: responsesOf(context, spelling, opposite(flow)) };
  };
  const followUps = (): Operation[] =>
    (callbacks ?? []).flatMap(([name, expression, item]) =>
      operationsAt(description, item, {
        address: expression,
        flow: opposite(flow),
        keyOf: (method) => `${base.key} callback ${expression} ${method} ${name}`,
        nameOf: (method) => `the callback ${method} ${expression} of ${base.name}`,
      }),
    );
  return { ...base, part, servers: servers ?? [], read, followUps };
}

function requestOf(context: Context, spelling: Spelling, { address, flow }: Operation, ofPath: Part): Message {
  const { description, operation: part, unread } = context;
  const keyed = (written: Part): [string, Part][] => {
    const parameter = description.object(written);
    const [place, name] = [parameter.text("in"), parameter.get("name")];
    if (place === undefined || name === undefined)
      throw new SchemaError(parameter.locate(), 'it needs "name" and "in"');
    unread.addOddFlags(parameter, `"${name}"`);
    return [[keyOf(place, String(name)), parameter]];
  };
  const listedIn = (list: Part): Map<string, Part> =>
    unread.byKey(
      (key) => `the parameter ${JSON.stringify(key)}`,
      description.list(list).flatMap((written) => unread.attempt("a parameter", [written], () => keyed(written)) ?? []),
    );
  // An operation's parameter replaces the path's of that name and place.
  const declared = new Map([...listedIn(ofPath), ...listedIn(part.at("parameters"))]);
  const parameters = new Map<string, Parameter>();
  const inPath = flow === "input" ? namesIn(address) : [];
  for (const [index, name] of inPath.entries()) {
    const parameter = declared.get(keyOf("path", name));
    const read = parameter
      ? spelling.parameter(context, parameter, "path", name)
      : { place: "path", name, part, schema: description.schema(part.at("parameters", "-")), encoding: SIMPLE };
    parameters.set(`path ${index}`, { ...read, isRequired: true });
  }
  for (const [key, parameter] of declared) {
    const place = parameter.text("in") as string;
    const name = String(parameter.get("name"));
    if (spelling.bodyPlaces.includes(place) || (place === "path" && inPath.includes(name))) continue;
    parameters.set(place === "path" ? `stray ${name}` : key, spelling.parameter(context, parameter, place, name));
  }
  const body = unread.attempt("the request body", [part.at("requestBody")], () =>
    spelling.requestBody(context, [...declared.values()]),
  );
  return { flow, part, parameters, bodies: undefined, isBodyRequired: false, ...body };
}

function responsesOf(context: Context, spelling: Spelling, flow: Flow): Map<string, Message> {
  const { description, operation, unread } = context;
  const responses = new Map<string, Message>();
  const statuses = description
    .members(operation.at("responses"))
    .map(([key, written]) => [key === "default" ? key : key.toUpperCase(), written] as const);
  for (const [status, written] of unread.byKey((key) => `the ${key} responses`, statuses)) {
    const read = unread.attempt(`the ${status} response`, [written], () => {
      const part = description.object(written);
      unread.addStrays(part, spelling.responseKeys);
      const parameters = new Map<string, Parameter>();
      const headers = description.entries(part.at("headers"));
      unread.byKey(
        (key) => `the ${status} response's ${key}`,
        headers.map(([name, header]) => [keyOf("header", name), header]),
      );
      for (const [name, given] of headers) {
        const header = description.object(given);
        unread.addOddFlags(header, `"${name}"`);
        parameters.set(keyOf("header", name), spelling.parameter(context, header, "header", name, true));
      }
      return { part, parameters, bodies: spelling.responseBodies(context, part) };
    });
    responses.set(status, {
      flow,
      part: written,
      parameters: new Map(),
      bodies: undefined,
      isBodyRequired: true,
      ...read,
    });
  }
  return responses;
}

/** The names of headers have no case. */
function keyOf(place: string, name: string): string {
  return place === "querystring" ? place : `${place} ${place === "header" ? name.toLowerCase() : name}`;
}

/** The description's own security is what the service asks of its clients, so it does not apply where the service calls. */
function serversOf(context: Context, spelling: Spelling, ofPath: Part, flow: Flow): Server[] {
  const { description, operation } = context;
  const own = operation.at("security");
  const securityPart = own.value === undefined && flow === "input" ? description.root.at("security") : own;
  const alternatives = description.list(securityPart).map((each) => requirementOf(description, each));
  const security = alternatives.length > 0 ? alternatives : [[]];
  return spelling.servers(context, ofPath).map((server) => ({ ...server, security, securityPart }));
}

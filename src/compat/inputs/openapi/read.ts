import { SchemaError } from "../../../schema/error.js";
import { credentialOf } from "../api/access.js";
import type { ApiReader } from "../api/compare.js";
import { attempt, type Description } from "../api/description.js";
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
  type Unread,
  withoutNames,
} from "../api/model.js";
import type { Part } from "../part.js";
import { OPENAPI_3 } from "./openapi-3.js";
import { noteStrays, type Spelling } from "./spelling.js";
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
    const webhooks = ["webhooks", "x-webhooks"].flatMap((key) => description.object(root.at(key)).entries());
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
  const unread = new Map<string, Unread>();
  const item = attempt(unread, "the path", [written], () => description.object(written));
  if (!item) return [{ ...outline(route, ANY_METHOD, written, [written]), unread }];
  // A path item may have members beside its `$ref`.
  const members = new Map([...item.entries(), ...written.entries()]);
  const inherited = (key: string): Part => members.get(key) ?? item.at(key);
  const methods = [...members].filter(([key, { value }]) => METHODS.includes(key.toLowerCase()) && value !== undefined);
  return [...methods, ...inherited("additionalOperations").entries()].map(([key, part]) => {
    const own = new Map<string, Unread>();
    const sources = [part, inherited("parameters"), inherited("servers"), ...description.settings];
    const base = outline(route, key.toUpperCase(), part, sources);
    const read = () => readOperation(description, { ...base, part: description.object(part) }, route, inherited, own);
    return attempt(own, "the operation", sources, read) ?? { ...base, unread: own };
  });
}

/** An operation of which nothing has been read but its name. */
function outline({ address, keyOf, nameOf }: Route, method: string, part: Part, sources: Part[]): Operation {
  return { key: keyOf(method), name: nameOf(method), method, address, part, sources, ...NOTHING_READ };
}

function readOperation(
  description: Description,
  base: Operation,
  { flow }: Route,
  inherited: (key: string) => Part,
  unread: Map<string, Unread>,
): Operation {
  const { part, address } = base;
  const spelling = description.dialect === "swagger-2.0" ? SWAGGER : OPENAPI_3;
  const context = { description, operation: part, unread };
  noteStrays(context, part, spelling.operationKeys);

  // An operation's parameter replaces the path's of that name and place.
  const declared = new Map<string, Part>();
  for (const written of [inherited("parameters"), part.at("parameters")].flatMap((list) => description.list(list))) {
    attempt(unread, "a parameter", [written], () => {
      const parameter = description.object(written);
      const [place, name] = [parameter.text("in"), parameter.get("name")];
      if (place === undefined || name === undefined)
        throw new SchemaError(parameter.locate(), 'it needs "name" and "in"');
      declared.set(keyOf(place, String(name)), parameter);
    });
  }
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
  const body = attempt(unread, "the request body", [part.at("requestBody")], () =>
    spelling.requestBody(context, [...declared.values()]),
  );
  const request: Message = { flow, part, parameters, bodies: undefined, isBodyRequired: false, ...body };

  const responses = new Map<string, Message>();
  for (const [key, written] of description.members(part.at("responses"))) {
    const status = key === "default" ? key : key.toUpperCase();
    const unreadResponse = {
      flow: opposite(flow),
      part: written,
      parameters: new Map(),
      bodies: undefined,
      isBodyRequired: true,
    };
    const read = (): Message => {
      const response = description.object(written);
      noteStrays(context, response, spelling.responseKeys);
      const headers = description.object(response.at("headers")).entries();
      const parameters = headers.map(
        ([name, header]) =>
          [
            keyOf("header", name),
            spelling.parameter(context, description.object(header), "header", name, true),
          ] as const,
      );
      return {
        ...unreadResponse,
        part: response,
        parameters: new Map(parameters),
        bodies: spelling.responseBodies(context, response),
      };
    };
    responses.set(status, attempt(unread, `the ${status} response`, [written], read) ?? unreadResponse);
  }

  const access = [part.at("servers"), part.at("security"), inherited("servers"), ...description.settings];
  const servers = attempt(unread, "the servers or the security", access, () =>
    serversOf(description, spelling, part, inherited("servers"), flow),
  );
  const callbacks = attempt(unread, "the callbacks", [part.at("callbacks")], () =>
    description
      .object(part.at("callbacks"))
      .entries()
      .flatMap(([, callback]) => description.members(callback)),
  );
  const followUps = (): Operation[] =>
    (callbacks ?? []).flatMap(([expression, item]) =>
      operationsAt(description, item, {
        address: expression,
        flow: opposite(flow),
        keyOf: (method) => `${base.key} callback ${expression} ${method}`,
        nameOf: (method) => `the callback ${method} ${expression} of ${base.name}`,
      }),
    );
  return {
    ...base,
    servers: servers ?? [],
    request,
    responses,
    unread,
    followUps,
  };
}

/** The names of headers have no case. */
function keyOf(place: string, name: string): string {
  return place === "querystring" ? place : `${place} ${place === "header" ? name.toLowerCase() : name}`;
}

/** The description's own security is what the service asks of its clients, so it does not apply where the service calls. */
function serversOf(description: Description, spelling: Spelling, operation: Part, ofPath: Part, flow: Flow): Server[] {
  const own = operation.at("security");
  const securityPart = own.value === undefined && flow === "input" ? description.root.at("security") : own;
  const alternatives = description.list(securityPart).map((alternative) =>
    description
      .object(alternative)
      .entries()
      .map(([name, scopes]) => {
        const named = description.object(description.root.at(...spelling.securitySchemes)).at(name);
        const scheme =
          named.value === undefined && name.includes("#") ? description.target(name, scopes.document) : named;
        return credentialOf(
          name,
          description.object(scheme ?? named),
          scopes.items().map(({ value }) => value),
        );
      }),
  );
  const security = alternatives.length > 0 ? alternatives : [[]];
  return spelling.servers(description, operation, ofPath).map((server) => ({ ...server, security, securityPart }));
}

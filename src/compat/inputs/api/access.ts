import { append } from "../../../view/groups.js";
import { securityChanged, serverRemoved } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { list, quote } from "../../wording.js";
import type { Part } from "../part.js";
import type { Description } from "./description.js";
import { type Credential, fillIn, namesIn, type Operation, type Server, withoutNames } from "./model.js";
import { type OperationFinding, type Review, siteOf } from "./review.js";

// Where an operation is served, and who is let in.

/** The scheme, the host and the path, any of which may be absent or hold variables. */
const URL_PARTS = /^(?:([^/]*):(?=\/\/))?(?:\/\/([^/]*))?(.*?)\/*$/s;
const DEFAULT_PORTS: Record<string, string> = { http: ":80", https: ":443" };
const FLOW_URLS = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl"];

/** A scheme as `securitySchemes` has it, by what a client presents. Swagger spells some of it differently. */
export function credentialOf(name: string, scheme: Part, scopes: Part): Credential {
  const type = scheme.text("type") ?? `the undefined scheme ${name}`;
  const key = scheme.text("in") === "header" ? scheme.text("name")?.toLowerCase() : scheme.text("name");
  const kind = [
    type === "basic" ? "http basic" : type,
    scheme.text("scheme")?.toLowerCase(),
    scheme.text("in"),
    key,
    scheme.text("openIdConnectUrl"),
  ];
  const swaggerFlow = scheme
    .text("flow")
    ?.replace("application", "clientCredentials")
    .replace("accessCode", "authorizationCode");
  const written: [string, Part][] = swaggerFlow ? [[swaggerFlow, scheme]] : scheme.at("flows").entries();
  const urlsIn = (label: string, holder: Part, keys: readonly string[]): string[] =>
    keys.flatMap((each) => (holder.text(each) === undefined ? [] : `${label} ${each} ${holder.text(each)}`));
  const flows = written.flatMap(([flow, urls]) =>
    flow.startsWith("x-") ? [] : [flow, ...urlsIn(flow, urls, FLOW_URLS)],
  );
  return {
    name,
    kind: kind.filter(Boolean).join(" "),
    flows: [...flows, ...urlsIn("", scheme, ["oauth2MetadataUrl"])],
    scopes: scopes.items().map(({ value }) => String(value)),
  };
}

/** The credentials that a security requirement names. From OpenAPI 3.2 on, a name may be the URI of a scheme. */
export function requirementOf(description: Description, requirement: Part): Credential[] {
  return description
    .object(requirement)
    .entries()
    .map(([name, scopes]) => {
      const named = description.object(description.securitySchemes).at(name);
      const isUri = named.value === undefined && /[#./]/.test(name);
      const scheme = (isUri && description.target(name, scopes.document)) || named;
      return credentialOf(name, description.object(scheme), scopes);
    });
}

/** The variables of a server's URL. AsyncAPI lets each be a reference. */
export function variablesOf(description: Description, server: Part): Map<string, Part> {
  const variables = description.object(server.at("variables")).entries();
  return new Map(variables.map(([name, variable]) => [name, description.object(variable)]));
}

/** The path that an HTTP operation's first server puts before the operation's own. */
export function basePathOf({ servers: [server], method }: Operation): string {
  return server && method ? withoutNames(partsOf(urlsOf(server)[0] as string).path) : "";
}

export function compareAccess(review: Review, old: Operation, next: Operation): void {
  const site = siteOf(next);
  const [first] = next.servers;
  if (!first) return;
  // In a webhook or a callback it is the service that calls, and that presents the credentials.
  const isCaller = next.method !== undefined && next.flow === "output";
  const refusedBetween = (was: Server, now: Server): Server["security"] => {
    const [offered, demanded] = isCaller ? [now, was] : [was, now];
    return offered.security.filter((held) => !demanded.security.some((needed) => meets(held, needed)));
  };
  const admits = (was: Server, now: Server): boolean => refusedBetween(was, now).length === 0;
  const lost = new Map<Part, string[]>();
  for (const was of old.servers) {
    const successors = new Set<Server>();
    for (const url of urlsOf(was)) {
      const serving = next.servers.filter((now) => serves(now, next, url, old));
      if (serving.length === 0 && !isCaller) append(lost, was.part, url);
      for (const now of serving) successors.add(now);
    }
    const candidates = successors.size > 0 ? [...successors] : [first];
    // The uses of one channel may each have their own security. Each old one must go on, and each new one be an old one.
    const peers = old.servers.filter(({ url }) => url === was.url);
    const goesOn = candidates.some((now) => admits(was, now));
    for (const now of candidates) {
      if (goesOn && (was !== peers[0] || old.servers.some((each) => admits(each, now)))) continue;
      review.report(site, securityFinding(refusedBetween(was, now), was, now, isCaller));
    }
    const { settings } = candidates.find(({ url }) => url === was.url) ?? (candidates[0] as Server);
    const label = `the bindings or the protocol's version of ${was.url}`;
    if (was.settings && settings) review.unread(site, label, [was.settings], [settings], "they are not compared");
  }
  for (const [part, urls] of lost) {
    const gone = urls.length > 1 ? `servers ${list(urls, "and")} are` : `server ${urls[0]} is`;
    const current = next.servers.map(({ url }) => url);
    review.report(site, {
      rule: serverRemoved,
      detail: urls.join(" "),
      // Swagger may name the schemes and no host.
      message: `the ${gone} gone. It is now at ${list(current, "or")}.`.replaceAll(":///", "://…/"),
      fix: `Keep serving the old URL, ${OR_MAJOR}`,
      old: part.locate(),
      new: first.part.locate(),
    });
  }
}

function securityFinding(refused: Server["security"], was: Server, now: Server, isCaller: boolean): OperationFinding {
  const demanded = (isCaller ? was : now).security;
  const [held, needed] = [refused, demanded].map((ways) => list(ways.map(describe), "or"));
  const keyOf = (way: readonly Credential[]): unknown[] =>
    way.map(({ kind, flows, scopes }) => [kind, flows.toSorted(), scopes.toSorted()]).sort();
  return {
    rule: securityChanged,
    detail: JSON.stringify([refused, demanded].map((ways) => ways.map(keyOf).sort())),
    message: isCaller
      ? `the service may now call with ${held}, where receivers expect ${needed}.`
      : `a client with ${held} is no longer let in. It now needs ${needed}${held === needed ? ", whose OAuth flows have changed" : ""}.`,
    fix: `Keep the old credentials as an alternative, ${OR_MAJOR}`,
    old: was.securityPart.locate(),
    new: now.securityPart.locate(),
  };
}

function meets(held: readonly Credential[], needed: readonly Credential[]): boolean {
  return needed.every(({ kind, flows, scopes }) => {
    const fitting = held.filter((each) => each.kind === kind && each.flows.every((flow) => flows.includes(flow)));
    return fitting.length > 0 && scopes.every((scope) => fitting.some((each) => each.scopes.includes(scope)));
  });
}

function describe(credentials: readonly Credential[]): string {
  const each = credentials.map(({ name, kind, scopes }) => `${quote(name)} (${[kind, ...scopes].join(", ")})`);
  return list(each, "and") || "no credentials";
}

/** The URL with every variable at its default, and then with each other value of one. `<name>` stands for any value. */
function urlsOf({ url, variables }: Server): string[] {
  if (!url.includes("{")) return [url];
  const usual = (name: string): unknown => variables.get(name)?.get("default") ?? variables.get(name)?.get("enum", 0);
  const filled = (chosen?: string, value?: unknown): string =>
    fillIn(url, (name) => String((name === chosen ? value : usual(name)) ?? `<${name}>`));
  const others = namesIn(url).flatMap((name) => {
    const listed = variables.get(name)?.get("enum");
    return Array.isArray(listed) ? listed.map((value) => filled(name, value)) : filled(name);
  });
  return [...new Set([filled(), ...others])];
}

function partsOf(url: string): { scheme: string; host: string; path: string } {
  const [, scheme = "", host = "", path = ""] = URL_PARTS.exec(url) ?? [];
  const port = DEFAULT_PORTS[scheme.toLowerCase()];
  return {
    scheme: scheme.toLowerCase(),
    host: (port && host.endsWith(port) ? host.slice(0, -port.length) : host).toLowerCase(),
    path,
  };
}

/** Whether a request that went to `old` at `url` reaches `next` on this server. A part that either leaves out fits. */
function serves(server: Server, next: Operation, url: string, old: Operation): boolean {
  if (url === "" || server.url === "" || (server.url === url && next.address === old.address)) return true;
  // A variable that lists no values may have the one that the old URL has in its place.
  const open = namesIn(server.url).filter((name) => server.variables.get(name)?.get("enum") === undefined);
  const template = fillIn(server.url, (name) => (open.includes(name) ? "\0" : `{${name}}`));
  const was = partsOf(url);
  return [...urlsOf(server), ...(open.length > 0 ? urlsOf({ ...server, url: template }) : [])].some((candidate) => {
    const now = partsOf(candidate);
    const pathOf = (path: string, { method, address }: Operation): string =>
      withoutNames(method ? path + address : path);
    const isOpen = (key: "scheme" | "host"): boolean => was[key] === "" || now[key] === "" || fits(now[key], was[key]);
    return isOpen("scheme") && isOpen("host") && fits(pathOf(now.path, next), pathOf(was.path, old));
  });
}

/** Whether a text fits a pattern in which `\0` stands for any text. */
function fits(pattern: string, text: string): boolean {
  const [start = "", ...rest] = pattern.split("\0");
  const end = rest.pop();
  if (end === undefined) return pattern === text;
  const after = (from: number, piece: string): number =>
    text.includes(piece, from) ? text.indexOf(piece, from) + piece.length : Number.POSITIVE_INFINITY;
  return text.startsWith(start) && text.endsWith(end) && rest.reduce(after, start.length) <= text.length - end.length;
}

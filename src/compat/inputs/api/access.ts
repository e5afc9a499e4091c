import { securityChanged, serverRemoved } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { list, quote } from "../../wording.js";
import type { Part } from "../part.js";
import { type Credential, fillIn, namesIn, type Operation, type Server, withoutNames } from "./model.js";
import type { Review } from "./review.js";

// Where an operation is served, and who is let in.

/** The scheme, the host and the path, any of which may be absent or hold variables. */
const URL_PARTS = /^(?:([^/]*):(?=\/\/))?(?:\/\/([^/]*))?(.*?)\/*$/s;
const DEFAULT_PORTS: Record<string, string> = { http: ":80", https: ":443" };

/** A scheme as `securitySchemes` has it, by what a client presents. Swagger spells some of it differently. */
export function credentialOf(name: string, scheme: Part, scopes: readonly unknown[]): Credential {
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
  const flows = written
    .filter(([flow]) => !flow.startsWith("x-"))
    .map(([flow, urls]) => `${flow} ${urls.text("authorizationUrl") ?? ""} ${urls.text("tokenUrl") ?? ""}`);
  return { name, kind: kind.filter(Boolean).join(" "), flows, scopes: scopes.map(String) };
}

/** The path that an HTTP operation's first server puts before the operation's own. */
export function basePathOf({ servers: [server], method }: Operation): string {
  return server && method ? withoutNames(partsOf(urlsOf(server)[0] as string).path) : "";
}

export function compareAccess(review: Review, old: Operation, next: Operation): void {
  const flow = next.request?.flow ?? "input";
  // In a webhook or a callback it is the service that calls, and that presents the credentials.
  const isCaller = next.method !== undefined && flow === "output";
  for (const was of old.servers) {
    const lost = isCaller ? [] : urlsOf(was).filter((url) => !next.servers.some((now) => serves(now, next, url, old)));
    if (lost.length > 0 && next.servers[0]) {
      review.report(next, flow, {
        rule: serverRemoved,
        detail: lost.join(" "),
        message: `the ${lost.length > 1 ? "servers" : "server"} ${list(lost, "and")} ${lost.length > 1 ? "are" : "is"} gone. It is now at ${list(
          next.servers.map(({ url }) => url),
          "or",
        )}.`,
        fix: `Keep serving the old URL, ${OR_MAJOR}`,
        old: was.part.locate(),
        new: next.servers[0].part.locate(),
      });
    }
    const now = next.servers.find((each) => serves(each, next, urlsOf(was)[0] as string, old)) ?? next.servers[0];
    if (!now) continue;
    const [offered, demanded] = isCaller ? [now, was] : [was, now];
    const refused = offered.security.filter((held) => !demanded.security.some((needed) => meets(held, needed)));
    if (refused.length === 0) continue;
    const [held, needed] = [list(refused.map(describe), "or"), list(demanded.security.map(describe), "or")];
    review.report(next, flow, {
      rule: securityChanged,
      detail: JSON.stringify(
        [refused, demanded.security].map((ways) =>
          ways
            .map((way) => way.map(({ kind, flows, scopes }) => [kind, flows.toSorted(), scopes.toSorted()]).sort())
            .sort(),
        ),
      ),
      message: isCaller
        ? `the service may now call with ${held}, where receivers expect ${needed}.`
        : `a client with ${held} is no longer let in. It now needs ${needed}${held === needed ? ", whose OAuth flows have changed" : ""}.`,
      fix: `Keep the old credentials as an alternative, ${OR_MAJOR}`,
      old: was.securityPart.locate(),
      new: now.securityPart.locate(),
    });
  }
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
  const filled = (chosen?: string, value?: unknown): string =>
    fillIn(url, (name) => String((name === chosen ? value : variables.get(name, "default")) ?? `<${name}>`));
  const others = namesIn(url).flatMap((name) => {
    const listed = variables.get(name, "enum");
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
  const open = namesIn(server.url).filter((name) => server.variables.get(name, "enum") === undefined);
  const template = fillIn(server.url, (name) => (open.includes(name) ? "\0" : `{${name}}`));
  const was = partsOf(url);
  return [...urlsOf(server), ...(open.length > 0 ? urlsOf({ ...server, url: template }) : [])].some((candidate) => {
    const now = partsOf(candidate);
    const pathOf = (path: string, { method, address }: Operation): string =>
      withoutNames(method ? path + address : path);
    const fits = (pattern: string, text: string): boolean => {
      const [start = "", ...rest] = pattern.split("\0");
      return rest.length === 0 ? pattern === text : text.startsWith(start) && text.endsWith(rest.at(-1) as string);
    };
    const isOpen = (key: "scheme" | "host"): boolean => was[key] === "" || now[key] === "" || fits(now[key], was[key]);
    return isOpen("scheme") && isOpen("host") && fits(pathOf(now.path, next), pathOf(was.path, old));
  });
}

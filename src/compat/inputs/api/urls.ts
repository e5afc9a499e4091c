import type { Part } from "../part.js";
import type { Description } from "./description.js";
import { fillIn, namesIn, type Operation, type Server, withoutNames } from "./model.js";

/** The scheme, the host and the path, any of which may be absent or hold variables. */
const URL_PARTS = /^(?:([^/]*):(?=\/\/))?(?:\/\/([^/]*))?(.*?)\/*$/s;
const DEFAULT_PORTS: Record<string, string> = { http: ":80", https: ":443" };

/** The variables of a server's URL. AsyncAPI lets each be a reference. */
export function variablesOf(description: Description, server: Part): Map<string, Part> {
  const variables = description.entries(server.at("variables"));
  return new Map(variables.map(([name, variable]) => [name, description.object(variable)]));
}

/** The path that an HTTP operation's first server puts before the operation's own. */
export function basePathOf({ servers: [server], method }: Operation): string {
  return server && method ? withoutNames(partsOf(urlsOf(server)[0] as string).path) : "";
}

/** The URL with every variable at its default, and then with each other value of one. `<name>` stands for any value. */
export function urlsOf({ url, variables }: Server): string[] {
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
export function serves(server: Server, next: Operation, url: string, old: Operation): boolean {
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

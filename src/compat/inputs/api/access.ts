import { append } from "../../../collections/groups.js";
import { oncePer } from "../../../collections/once.js";
import { childAt } from "../../../json/pointer.js";
import { securityChanged, serverRemoved } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { list, quote } from "../../wording.js";
import type { Part } from "../part.js";
import type { Description } from "./description.js";
import type { Credential, Operation, Server } from "./model.js";
import { flowOf, type OperationFinding, type Review } from "./review.js";
import { serves, urlsOf } from "./urls.js";

// Where an operation is served, and who is let in.

const FLOW_URLS = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl", "oauth2MetadataUrl"];

/** A scheme as `securitySchemes` has it, by what a client presents. Swagger and AsyncAPI 3 spell some of it differently. */
const presentedFor = oncePer((scheme: object): Pick<Credential, "kind" | "flows" | "available"> => {
  const text = (key: string, holder: unknown = scheme): string => String(childAt(holder, key) ?? "");
  const type = text("type") === "basic" ? "http basic" : text("type");
  const name = text("in") === "header" ? text("name").toLowerCase() : text("name");
  const kind = [type, text("scheme").toLowerCase(), text("in"), name, text("openIdConnectUrl")];
  const swaggerFlow = text("flow")
    .replace("application", "clientCredentials")
    .replace("accessCode", "authorizationCode");
  const written = Object.entries(swaggerFlow ? { [swaggerFlow]: scheme } : (childAt(scheme, "flows") ?? {}));
  const urlsIn = (flow: string, holder: unknown): string[] =>
    FLOW_URLS.flatMap((key) => (text(key, holder) ? `${flow} ${key} ${text(key, holder)}` : []));
  const flows = written.flatMap(([flow, urls]) => (flow.startsWith("x-") ? [] : [flow, ...urlsIn(flow, urls)]));
  const available = written.flatMap(([flow, holder]) =>
    Object.keys(childAt(holder, "availableScopes") ?? childAt(holder, "scopes") ?? {}).map(
      (scope) => `${flow} ${scope}`,
    ),
  );
  return {
    kind: kind.filter(Boolean).join(" "),
    available,
    flows: swaggerFlow ? flows : [...flows, ...urlsIn("", scheme)],
  };
});

export function credentialOf(name: string, { value }: Part, scopes: Part): Credential {
  const { kind, flows, available } = presentedFor(value ?? {});
  return {
    name,
    kind: kind || `the undefined scheme ${name}`,
    flows,
    available,
    scopes: scopes.items().map((scope) => String(scope.value)),
  };
}

/** The credentials that a requirement names. A name that the entry file lacks is its own file's, or (in 3.2) a URI. */
export function requirementOf(description: Description, requirement: Part): Credential[] {
  return description.entries(requirement).map(([name, scopes]) => {
    const named = description.object(description.securitySchemes).at(name);
    const uri = /[#./]/.test(name) ? name : `#${description.securitySchemes.pointer}/${name}`;
    const scheme = (named.value === undefined && description.target(uri, scopes.document)) || named;
    return credentialOf(name, description.object(scheme), scopes);
  });
}

export function compareAccess(review: Review, old: Operation, next: Operation): void {
  const origin = flowOf(next);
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
      review.report(origin, securityFinding(refusedBetween(was, now), was, now, isCaller));
    }
    const settings = (candidates.find(({ url }) => url === was.url) ?? [...successors][0])?.settings;
    const label = `the bindings or the protocol's version of ${was.url}`;
    if (was.settings && settings) review.unread(origin, label, [was.settings], [settings], "they are not compared");
  }
  for (const [part, urls] of lost) {
    const gone = urls.length > 1 ? `servers ${list(urls, "and")} are` : `server ${urls[0]} is`;
    const current = next.servers.map(({ url }) => url);
    review.report(origin, {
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
  const isWithdrawn = refused
    .flat()
    .some((one) => demanded.flat().some((other) => one.kind === other.kind && losesScope(one, other)));
  const cause = isWithdrawn
    ? ", and a scope that it asks for is no longer offered"
    : held === needed
      ? ", whose OAuth flows have changed"
      : "";
  const keyOf = (way: readonly Credential[]): unknown[] =>
    way.map(({ kind, flows, scopes }) => [kind, flows.toSorted(), scopes.toSorted()]).sort();
  return {
    rule: securityChanged,
    detail: JSON.stringify([refused, demanded].map((ways) => ways.map(keyOf).sort())),
    message: isCaller
      ? `the service may now call with ${held}, where receivers expect ${needed}.`
      : `a client with ${held} is no longer let in. It now needs ${needed}${cause}.`,
    fix: `Keep the old credentials as an alternative, ${OR_MAJOR}`,
    old: was.securityPart.locate(),
    new: now.securityPart.locate(),
  };
}

function meets(held: readonly Credential[], needed: readonly Credential[]): boolean {
  return needed.every((demand) => {
    const { kind, flows, scopes } = demand;
    const fitting = held.filter(
      (each) => each.kind === kind && each.flows.every((flow) => flows.includes(flow)) && !losesScope(each, demand),
    );
    return fitting.length > 0 && scopes.every((scope) => fitting.some((each) => each.scopes.includes(scope)));
  });
}

/** A client gets no token once a scope that it asks for is withdrawn, even if the operation no longer needs it. */
function losesScope({ flows, scopes, available }: Credential, demand: Credential): boolean {
  const asked = flows.flatMap((flow) => scopes.map((scope) => `${flow} ${scope}`));
  return asked.some((each) => available.includes(each) && !demand.available.includes(each));
}

function describe(credentials: readonly Credential[]): string {
  const each = credentials.map(({ name, kind, scopes }) => `${quote(name)} (${[kind, ...scopes].join(", ")})`);
  return list(each, "and") || "no credentials";
}

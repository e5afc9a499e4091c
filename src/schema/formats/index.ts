import { email, idnEmail } from "./email.js";
import { type Format, HEX, whole } from "./format.js";
import { hostname, idnHostname } from "./hostname.js";
import { ipv4, ipv6 } from "./ip.js";
import { regex } from "./regex.js";
import { date, dateTime, duration, time } from "./time.js";
import { iri, iriReference, uri, uriReference, uriTemplate } from "./uri.js";

/** RFC 6901. */
const POINTER = "(?:/(?:[^~]|~[01])*)?";

/** RFC 4122, of any version and variant. */
const UUID = whole([8, 4, 4, 4, 12].map((digits) => `${HEX}{${digits}}`).join("-"));
const uuid: Format = {
  pattern: UUID,
  quick: new RegExp(UUID),
  examples: [..."012"].map((last) => `123e4567-e89b-42d3-a456-42661417400${last}`),
  usual: whole("[0-9a-f]{8}-[0-9a-f]{4}-[47][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"),
};

/** The formats of 2020-12, which mean the same in every draft. Any other name is an annotation. */
export const FORMATS: ReadonlyMap<string, Format> = new Map([
  ["date", date],
  ["date-time", dateTime],
  ["duration", duration],
  ["email", email],
  ["hostname", hostname],
  ["idn-email", idnEmail],
  ["idn-hostname", idnHostname],
  ["ipv4", ipv4],
  ["ipv6", ipv6],
  ["iri", iri],
  ["iri-reference", iriReference],
  ["json-pointer", { pattern: whole(POINTER), examples: ["/a", "/b", "/a/0"] }],
  ["regex", regex],
  [
    "relative-json-pointer",
    { pattern: whole(String.raw`(?:0|[1-9]\d*)(?:#|${POINTER})`), examples: ["0/a", "1/a", "0#"] },
  ],
  ["time", time],
  ["uri", uri],
  ["uri-reference", uriReference],
  ["uri-template", uriTemplate],
  ["uuid", uuid],
]);

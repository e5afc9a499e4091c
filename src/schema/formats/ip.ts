// RFC 3986, section 3.2.2. An octet has no leading zero, which some readers take for octal.
import { type Format, HEX, whole } from "./format.js";

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
export const IPV4 = String.raw`${OCTET}(?:\.${OCTET}){3}`;

const GROUP = `${HEX}{1,4}`;
const LAST_TWO = `(?:${GROUP}:${GROUP}|${IPV4})`;

/** An address in which `::` stands for at least one of the eight groups, and `after` groups follow it. */
function compressed(after: number): string {
  const head = after === 7 ? "" : `(?:${GROUP}(?::${GROUP}){0,${6 - after}})?`;
  const tail = after < 2 ? GROUP.repeat(after) : `(?:${GROUP}:){${after - 2}}${LAST_TWO}`;
  return `${head}::${tail}`;
}

export const IPV6 = `(?:(?:${GROUP}:){6}${LAST_TWO}|${[0, 1, 2, 3, 4, 5, 6, 7].map(compressed).join("|")})`;

export const ipv4: Format = {
  pattern: whole(IPV4),
  quick: new RegExp(whole(IPV4)),
  examples: ["192.0.2.1", "192.0.2.2", "192.0.2.3"],
};
export const ipv6: Format = { pattern: whole(IPV6), examples: ["2001:db8::1", "2001:db8::2", "::1"] };

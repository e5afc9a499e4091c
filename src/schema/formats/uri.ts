// RFC 3986 (URIs), RFC 3987 (IRIs) and RFC 6570 (templates).
import { type Format, HEX, PERCENT_ENCODED, USUAL_HOST, whole } from "./format.js";
import { IPV6 } from "./ip.js";

const UNRESERVED_AND_DELIMITERS = String.raw`\w.~!$&'()*+,;=\-`;
const PLANES = [..."123456789abcd"].map((plane) => String.raw`\u{${plane}0000}-\u{${plane}fffd}`).join("");
const INTERNATIONAL = String.raw`\xa0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef${PLANES}\u{e1000}-\u{efffd}`;
const PRIVATE_USE = String.raw`\ue000-\uf8ff\u{f0000}-\u{ffffd}\u{100000}-\u{10fffd}`;

function grammar(letters: string, queryLetters: string): { absolute: string; reference: string } {
  const char = (extra: string): string => `(?:[${UNRESERVED_AND_DELIMITERS}${letters}${extra}]|${PERCENT_ENCODED})`;
  const literal = String.raw`\[(?:${IPV6}|[Vv]${HEX}+\.[${UNRESERVED_AND_DELIMITERS}:]+)\]`;
  const segments = `(?:/${char(":@/")}*)?`;
  const network = String.raw`//(?:${char(":")}*@)?(?:${literal}|${char("")}*)(?::\d*)?${segments}`;
  const rootless = `${char(":@")}${char(":@/")}*`;
  const scheme = "[A-Za-z][A-Za-z0-9+.-]*:";
  const end = String.raw`(?:\?${char(`:@/?${queryLetters}`)}*)?(?:#${char(":@/?")}*)?`;
  const rooted = `${network}|/(?:${rootless})?`;
  return {
    absolute: whole(`${scheme}(?:${rooted}|${rootless})?${end}`),
    reference: whole(`(?:(?:${scheme})?(?:${rooted})?|${scheme}${rootless}|${char("@")}+${segments})${end}`),
  };
}

const ascii = grammar("", "");
const international = grammar(INTERNATIONAL, PRIVATE_USE);
const examples = ["https://example.com", "https://example.com/a", "http://example.com", "urn:example:a"];

/** Plain characters, with what `between` matches among them. */
function run(between: string): string {
  const plain = `[${UNRESERVED_AND_DELIMITERS}:@/?]*`;
  return `${plain}(?:(?:${between})${plain})*`;
}

const SCHEME = String.raw`[a-z][a-z\d+.-]*:`;
const REST = `${run(PERCENT_ENCODED)}(?:#${run(PERCENT_ENCODED)})?`;
const NETWORK = String.raw`//[\w.-]*(?:@[\w.-]*)?(?::\d+)?(?:(?=[/?#])${REST})?`;
const quick = new RegExp(whole(`${SCHEME}(?:${NETWORK}|(?!//)${REST})`));
/** A relative reference has no colon in its first segment. */
const quickReference = new RegExp(
  whole(String.raw`${SCHEME}(?:${NETWORK}|(?!//)${REST})|(?!//)[\w.-]*(?:(?=[/?#])${REST})?`),
);

function usual(letters: string, isReference: boolean): string {
  const word = `(?:[A-Za-z0-9_~${letters}-]|%20)+`;
  const origin = String.raw`https?://${USUAL_HOST}(?::[1-9]\d{1,3})?`;
  return whole(
    String.raw`(?:${origin}${isReference ? `|/?${word}` : ""})(?:/${word})*(?:\?${word}=${word})?(?:#${word})?`,
  );
}

export const uri: Format = { pattern: ascii.absolute, quick, examples, usual: usual("", false) };
export const uriReference: Format = {
  pattern: ascii.reference,
  quick: quickReference,
  examples: [...examples, "/a"],
  usual: usual("", true),
};
export const iri: Format = {
  pattern: international.absolute,
  quick,
  examples: [...examples, "https://example.com/é"],
  usual: usual("à-ö", false),
};
export const iriReference: Format = {
  pattern: international.reference,
  quick: quickReference,
  examples: [...iri.examples, "/a"],
  usual: usual("à-ö", true),
};

const NAME_CHAR = String.raw`(?:\w|${PERCENT_ENCODED})`;
const VARIABLE = String.raw`${NAME_CHAR}(?:\.?${NAME_CHAR})*(?::[1-9]\d{0,3}|\*)?`;
const LITERAL = String.raw`[!#$&-;=?-\[\]_a-z~${INTERNATIONAL}${PRIVATE_USE}]|${PERCENT_ENCODED}`;

export const uriTemplate: Format = {
  pattern: whole(String.raw`(?:${LITERAL}|\{[+#./;?&=,!@|]?${VARIABLE}(?:,${VARIABLE})*\})*`),
  quick: new RegExp(whole(run(String.raw`${PERCENT_ENCODED}|#|\{[+#/?&]?\w+(?:,\w+)*\}`))),
  examples: ["https://example.com/{id}", ...examples],
};

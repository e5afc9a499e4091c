// RFC 1123, section 2.1, and IDNA2008 (RFC 5890 to 5893) for international labels, in Unicode or as `xn--`.
import { type Format, USUAL_HOST, whole } from "./format.js";
import { followsIdna } from "./idna.js";

const MAX_LENGTH = 253;
const LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
const ENCODED_LABEL = /(?:^|\.)xn--/i;
const DOTS = ".\u3002\uff0e\uff61";

function dotted(label: string, dot: string): string {
  return whole(`${label}(?:${dot}${label})*`);
}

const ASCII_NAME = dotted(LABEL, String.raw`\.`);
const PLAIN_NAME = dotted(`(?![Xx][Nn]--)${LABEL}`, String.raw`\.`);
const IS_PLAIN_NAME = new RegExp(PLAIN_NAME);
const quick = /^(?=[^.]{1,63}(?:\.[^.]{1,63})*$)[A-Za-z\d]+(?:[.-][A-Za-z\d]+)*$/;
const examples = ["example.com", "example.org", "example.net"];

export const hostname: Format = {
  pattern: ASCII_NAME,
  maxLength: MAX_LENGTH,
  quick,
  refinement: {
    test: (text) => !ENCODED_LABEL.test(text) || followsIdna(text),
    certain: PLAIN_NAME,
    within: "idn-hostname",
  },
  examples,
  usual: whole(USUAL_HOST),
};

export const idnHostname: Format = {
  pattern: dotted(String.raw`(?:[A-Za-z0-9-]|[^\0-\x7f${DOTS}])+`, `[${DOTS}]`),
  maxLength: MAX_LENGTH,
  quick,
  refinement: { test: (text) => IS_PLAIN_NAME.test(text) || followsIdna(text), certain: PLAIN_NAME },
  examples: [...examples, "bücher.example"],
  usual: whole(String.raw`(?:[a-zà-ö]{1,8}\.)?${USUAL_HOST}`),
};

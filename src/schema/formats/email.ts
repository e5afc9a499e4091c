// The `Mailbox` of RFC 5321, section 4.1.2, and its extension by RFC 6531, section 3.3.
import { type Format, USUAL_HOST, whole } from "./format.js";
import { IPV4, IPV6 } from "./ip.js";

/** `extra` is what may stand wherever a letter may. */
function mailbox(extra: string): string {
  const atom = `[A-Za-z0-9!#$%&'*+/=?^_\`{|}~${extra}-]+`;
  const quoted = String.raw`"(?:[ !#-\[\]-~${extra}]|\\[ -~])*"`;
  const label = `[A-Za-z0-9${extra}]+(?:-+[A-Za-z0-9${extra}]+)*`;
  const literal = String.raw`\[(?:${IPV4}|[Ii][Pp][Vv]6:${IPV6})\]`;
  return whole(String.raw`(?:${atom}(?:\.${atom})*|${quoted})@(?:${label}(?:\.${label})*|${literal})`);
}

const examples = ["a@example.com", "b@example.com", "a@example.org"];
const usual = (letter: string): string => whole(`${letter}{1,16}(?:[._+-]${letter}{1,16})?@${USUAL_HOST}`);

const quick = /^[\w+-]+(?:\.[\w+-]+)*@[A-Za-z\d]+(?:[.-][A-Za-z\d]+)*$/;

export const email: Format = { pattern: mailbox(""), quick, examples, usual: usual("[A-Za-z0-9]") };

export const idnEmail: Format = {
  pattern: mailbox(String.raw`\x80-\ud7ff\ue000-\u{10ffff}`),
  quick,
  examples: [...examples, "é@example.com"],
  usual: usual("[A-Za-z0-9à-ö]"),
};

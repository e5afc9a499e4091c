/** What a terminal or an editor would act on: control characters, line separators, and marks that reorder text. */
const CONTROLS = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function jsonEscape(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Also escapes what XML cannot hold. A string of JSON or JavaScript keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, jsonEscape);
}

/** `stem`, or else the first of it with 2, 3 and so on after `joint` that is not taken. */
export function freeName(stem: string, isTaken: (name: string) => boolean, joint = ""): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}${joint}${count}`;
  return name;
}

import { escapeControls, jsonEscape } from "../workspace/text.js";

/** CI runners take `::name` at the start of a line for a command, and `##[name]` or `##vso[name]` anywhere in it. */
const LOG_COMMAND = /#(?=#(?:vso)?\[)|:(?=:)(?<=^\s*:)/gi;

/** Text on one line that can only be read, never obeyed. The escapes are JSON's, so JSON text keeps its meaning. */
export function printable(text: string): string {
  return escapeControls(text).replace(LOG_COMMAND, jsonEscape);
}

/** JSON text that is safe to show, and parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).split("\n").map(printable).join("\n");
}

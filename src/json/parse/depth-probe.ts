import { Char } from "./char.js";

const STRIDE = 2 ** 17;
const SAMPLE = 512;
/** Ordinary documents open far fewer levels than this within one sample. */
const MANY_LEVELS = 32;

/**
 * Whether samples of a long text open many more levels than they close. `JSON.parse` takes about a hundred bytes for
 * each level, so such a text is scanned first. That changes no result, only how soon it comes, and the samples fall
 * at random so that no text can be flat just there.
 */
export function seemsDeep(text: string): boolean {
  for (let stride = 0; stride + STRIDE <= text.length; stride += STRIDE) {
    const start = stride + Math.floor(Math.random() * (STRIDE - SAMPLE));
    let depth = 0;
    for (let index = start; index < start + SAMPLE; index++) {
      const code = text.charCodeAt(index);
      if (code === Char.OpenBracket || code === Char.OpenBrace) depth++;
      else if (code === Char.CloseBracket || code === Char.CloseBrace) depth--;
    }
    if (depth >= MANY_LEVELS) return true;
  }
  return false;
}

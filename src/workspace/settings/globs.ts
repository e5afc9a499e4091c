import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, resolve } from "node:path";
import type Picomatch from "picomatch";
import { isWithin, pathFrom } from "../files/disk.js";

export type PathTest = (path: string) => boolean;

/** Loaded on first use: most runs have no glob, and `diff` has milliseconds to spend. */
const picomatch = (): typeof Picomatch => createRequire(import.meta.url)("picomatch");

const isGlob = (pattern: string): boolean => /[*?[{]/.test(pattern);

/** Tests absolute paths against paths and globs that start from `folder`. To match a folder is to match all in it. */
export function matcherFor(patterns: readonly string[], folder: string): PathTest {
  const tests = patterns.map((pattern): PathTest => {
    const literal = resolve(folder, pattern);
    if (!isGlob(pattern)) return (path) => isWithin(literal, path);
    const glob = isAbsolute(pattern) ? pathFrom(folder, pattern) : pattern.replace(/\/$/, "");
    const matches = picomatch()([glob, `${glob}/**`], { dot: true });
    return (path) => isWithin(literal, path) || matches(pathFrom(folder, path));
  });
  return (path) => tests.some((test) => test(path));
}

/** The file or folder that holds all that a pattern can match. */
export function baseOf(pattern: string, folder: string): string {
  return resolve(
    folder,
    isGlob(pattern) && !existsSync(resolve(folder, pattern)) ? picomatch().scan(pattern).base : pattern,
  );
}

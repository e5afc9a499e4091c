import type { Version } from "../../runtime/version.js";
import { pathFrom } from "../files/disk.js";

// A scope goes into each fingerprint, so that a waiver does not cover the same change in another schema.

export function fileScope(root: string, path: string, fragment?: string): string {
  return pathFrom(root, path) + (fragment === undefined ? "" : `#${fragment}`);
}

/** With no newer version in it, a waiver for `next` still holds after the release, and for later ones. */
export function majorScope(root: string, family: string, old: Version): string {
  return `${pathFrom(root, family)}@${old.major}`;
}

import { fchmodSync, fchownSync, fstatSync } from "node:fs";
import type { Source } from "../input/sources.js";

/** Who may use a file. */
export type Access = Pick<Source, "mode" | "gid">;

/** The permissions for a file of the group `gid`, so that nobody can read it who cannot read all of `inputs`. */
export function modeWithin(inputs: readonly Access[], gid: number): number {
  // To an input of another group, the members of this one are among "the others".
  const allowed = (input: Access): number => (input.gid === gid ? input.mode : (input.mode & 0o007) * 0o011);
  return inputs.reduce((mode, input) => mode & allowed(input), 0o077) | 0o700;
}

/** Takes from an open file whatever permissions `inputs` lack. */
export function restrict(descriptor: number, inputs: readonly Access[]): void {
  const { mode, gid } = fstatSync(descriptor);
  const within = mode & modeWithin(inputs, gid);
  if (within !== (mode & 0o777)) fchmodSync(descriptor, within);
}

/** Gives an open file the owner and the permissions of the one that it replaces, as far as this user may. */
export function inherit(descriptor: number, replaced: Access & { uid: number }): void {
  let { mode } = replaced;
  try {
    fchownSync(descriptor, process.getuid?.() === 0 ? replaced.uid : -1, replaced.gid);
  } catch {
    mode &= modeWithin([replaced], fstatSync(descriptor).gid);
  }
  fchmodSync(descriptor, mode);
}

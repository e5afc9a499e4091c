import { formatPointer, type Segment } from "../../../json/pointer.js";
import { spotAlong } from "../../space/spots.js";
import { withLaterClock } from "../clock.js";
import { firstChange } from "../first-change.js";
import type { Outcome } from "../reader.js";
import { blaming, COPY_FIRST, type Fault, type Property } from "./property.js";

export const pure: Property = ({ reader, artifact, handed, outcome }) => {
  if (!reader.version.hasUpgrader) return undefined;
  const { name, chain } = reader.version;
  const fault = (identity: string, path: Segment[], deed: string, fix: string): Fault => ({
    kind: "pure",
    identity,
    path: spotAlong(identity === "input" ? reader.space : reader.normalized, formatPointer(path)).path,
    ...(chain[1]?.hasUpgrader
      ? { message: `The chain of upgraders from ${name} ${deed}.` }
      : blaming(reader, `${deed}.`)),
    fix,
  });

  const changed = firstChange(artifact, handed);
  if (changed) return fault("input", changed, "changes its input", COPY_FIRST);
  if (!outcome.ok) return undefined;
  const first = outcome.value;
  const changeIn = (again: Outcome) => (again.ok ? firstChange(first, again.value) : []);
  const { result: second, wasRead } = withLaterClock(() => reader.read(artifact));
  let differing = changeIn(second);
  // Code can tell the stand-in from `Date` without asking it the time, and that is no fault.
  if (differing && !wasRead) differing = changeIn(reader.read(artifact)) ?? changeIn(reader.read(artifact));
  if (differing && !reader.isSteady(artifact)) return undefined;
  const deed = wasRead ? "reads the clock, and so gives" : "gives";
  const fix = "Make the result depend on the payload alone: no clock, random number or counter.";
  return differing && { ...fault("result", differing, `${deed} two results for one artifact`, fix), result: first };
};

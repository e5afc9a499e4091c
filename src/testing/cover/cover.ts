import { jsonKey } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import { locationOf, type SchemaNode } from "../../schema/node.js";
import { find } from "../generate/find.js";
import type { Space } from "../space/space.js";
import type { Coverage, Gap, TargetKind } from "./coverage.js";
import { embed, type Position } from "./positions.js";
import { type Target, targetsOf } from "./targets.js";

/**
 * A shared definition is visited in every place that uses it, since an upgrader treats each place apart. Places
 * can be exponentially many, so after this many artifacts each subschema is visited only once.
 */
const REPEATS = 2000;
/** In how many places a subschema is tried before its remaining targets count as out of reach. */
const ATTEMPTS = 4;

interface Visit {
  node: SchemaNode;
  position: Position;
  from?: Visit;
}

type Outcome = { artifact: JsonValue } | { reason: string } | "unreachable";

/** The directed pass: small artifacts that together visit every value, branch, optional property and bound. */
export function cover(space: Space): { artifacts: JsonValue[]; coverage: Coverage } {
  const artifacts = new Map<string, JsonValue>();
  const covered = new Map<string, TargetKind>();
  const gaps = new Map<string, Gap>();
  const attemptsLeft = new Map<SchemaNode, number>();
  if (space.smallest !== undefined) artifacts.set(jsonKey(space.smallest), space.smallest);

  const visits: Visit[] = space.given.map((node) => ({ node, position: { space, path: "" } }));
  for (const visit of visits) {
    const repeats = artifacts.size < REPEATS && visits.length < 4 * REPEATS && timesAbove(visit) < 2;
    for (const node of space.universe.space(visit.node).nodes) {
      const left = attemptsLeft.get(node) ?? ATTEMPTS;
      if (left <= 0 && !repeats) continue;
      let complete = true;
      for (const target of targetsOf(node, visit.position)) {
        const { kind, label, position, next } = target;
        const key = `${node.id} ${label}`;
        const outcome = reach(target);
        if (outcome !== "unreachable" && "artifact" in outcome) {
          artifacts.set(jsonKey(outcome.artifact), outcome.artifact);
          if (kind) covered.set(key, kind);
          if (next) visits.push({ node: next, position, from: visit });
          continue;
        }
        complete = false;
        if (outcome === "unreachable") continue;
        gaps.set(key, {
          kind: kind ?? "branch",
          path: position.path,
          target: label,
          location: locationOf(node),
          ...outcome,
        });
      }
      attemptsLeft.set(node, complete ? 0 : left - 1);
    }
  }
  const missed = [...gaps].filter(([key]) => !covered.has(key)).map(([, gap]) => gap);
  return { artifacts: [...artifacts.values()], coverage: tally([...covered.values()], missed) };
}

function reach({ position, demand, value, tooLarge }: Target): Outcome {
  if (tooLarge) return { reason: "a value of that size is too large to build" };
  const { given, universe } = position.space;
  const wanted = () => (demand ? [...given, demand] : given);
  const local = value === undefined ? find(universe.space(...wanted())) : ({ status: "found", value } as const);
  const whole = local.status === "found" ? embed(position, wanted, local.value) : local;
  if (whole.status === "empty") return "unreachable";
  return whole.status === "found" ? { artifact: whole.value } : { reason: whole.reason };
}

function timesAbove({ node, from }: Visit): number {
  let times = 0;
  for (let above = from; above; above = above.from) if (above.node === node) times++;
  return times;
}

function tally(covered: TargetKind[], gaps: Gap[]): Coverage {
  const count = (kind: TargetKind) => {
    const visited = covered.filter((other) => other === kind).length;
    return { covered: visited, reachable: visited + gaps.filter((gap) => gap.kind === kind).length };
  };
  return {
    counts: { value: count("value"), branch: count("branch"), property: count("property"), bound: count("bound") },
    gaps,
  };
}

// Random uses of `add` on tagged nodes, each of which may have a default in either version.
import { proveUpgrade } from "../../../../src/compat/index.js";
import { jsonKey } from "../../../../src/json/equal.js";
import { Random } from "../../../support/random.js";
import { closed, list } from "../schemas.js";
import { runner } from "./cases.js";

const KINDS = ["a", "b"];

/** No `proved` where a node that leaves `n` out gets the result of one that has it, unless a default says so. */
export function judgeDefaults(seed: number): { verdict: string; fault?: string } {
  const random = new Random(seed);
  const someDefault = () => random.pick([undefined, 1, 1, 1, 0]);
  const shared = random.oneIn(2) ? undefined : { presence: "n?", old: someDefault(), next: someDefault() };
  const fieldOf = () =>
    shared && !random.oneIn(4)
      ? shared
      : { presence: random.pick(["n?", "n?", "n", undefined]), old: someDefault(), next: someDefault() };
  const levels = random.list(1, 3, () => ({ a: fieldOf(), b: fieldOf() }));
  // The last level may hold itself.
  const isCyclic = random.oneIn(2);
  const schemaOf = (version) => {
    const nodeOf = (level, depth) => ({
      oneOf: KINDS.map((kind) => {
        const name = version === "old" ? level[kind].presence : "n?";
        const field = name && { [name]: { enum: [0, 1], default: level[kind][version] } };
        const inner = depth + 1 < levels.length ? depth + 1 : isCyclic ? depth : undefined;
        return closed({
          kind: { const: kind },
          ...field,
          kids: list(inner !== undefined && { $ref: `#/$defs/${inner}` }),
        });
      }),
    });
    return JSON.parse(JSON.stringify({ $ref: "#/$defs/0", $defs: { ...levels.map(nodeOf) } }));
  };

  const maybeInCase = (operation) =>
    random.oneIn(2)
      ? operation
      : { op: "case", path: "", where: { kind: random.pick(KINDS) }, operations: [operation] };
  const [add, negate] = [
    { op: "add", path: "/n", value: 1 },
    {
      op: "map",
      path: "/n",
      values: [
        [0, 1],
        [1, 0],
      ],
    },
  ].map(maybeInCase);
  const inner = random.pick([[add], [add], [add], [add, negate], [negate, add]]);
  const operations = random.pick([
    inner,
    [{ op: "recurse", path: "/kids/*", through: ["/kids/*"], operations: inner }],
    [{ op: "recurse", path: "", through: ["/kids/*"], outerFirst: random.oneIn(2), operations: inner }],
  ]);
  const [old, next, run] = [schemaOf("old"), schemaOf("next"), runner(operations)];
  const { verdict } = proveUpgrade(old, operations, next);

  const levelAt = (depth) => levels[Math.min(depth, levels.length - 1)];
  const within = (node, depth) =>
    depth === 0 ? node : within({ kind: "a", ...(levelAt(depth - 1).a.presence && { n: 0 }), kids: [node] }, depth - 1);
  const loses = (depth, kind) => {
    const field = levelAt(depth)[kind];
    if (field.presence !== "n?") return false;
    const [absent, ...present] = [{}, { n: 0 }, { n: 1 }].map((own) => run(within({ kind, ...own, kids: [] }, depth)));
    const twin = present.findIndex((result) => jsonKey(result) === jsonKey(absent));
    const { n } = Array.from({ length: depth }).reduce((node) => node.kids[0], absent);
    return twin >= 0 && (field.old === undefined ? field.next !== n : field.old !== twin);
  };
  const depths = Array.from({ length: levels.length + (isCyclic ? 2 : 0) }, (_, depth) => depth);
  const isLossy = depths.some((depth) => KINDS.some((kind) => loses(depth, kind)));
  const isWrong = verdict === "proved" && isLossy;
  return {
    verdict,
    fault: isWrong ? `Seed ${seed}: two collapse. ${JSON.stringify({ levels, isCyclic, operations })}` : undefined,
  };
}

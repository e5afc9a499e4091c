// The boundary on real documents, with one version each. The peers parse and validate, and check for no loss or limit.
import { CONTENDERS } from "./boundary/contenders.js";
import { realCases } from "./boundary/real-cases.js";
import { type Times, timeCase, WORKS } from "./boundary/real-timing.js";
import type { Bench } from "./harness/bench.js";
import { formatDuration, formatRatio, median } from "./harness/table.js";

export default async function (bench: Bench): Promise<void> {
  const cases = realCases(bench.shared).filter((_, index) => !bench.quick || index % 9 === 0);
  const results = cases.map((each) => ({ ...each, times: timeCase(each, bench.quick ? 1 : 5) }));
  const refused = results.filter(({ times }) => times === undefined).map(({ id }) => id);
  if (refused.length > 0) console.log(`\nLeft out, since schemaferry refuses the schema: ${refused.join(", ")}.`);
  for (const isHeldOut of [true, false]) {
    const half = results.filter((each) => each.isHeldOut === isHeldOut);
    for (const source of [undefined, "SchemaStore", "Webhooks"]) {
      const times = half.filter((each) => (source ?? each.source) === each.source).flatMap((each) => each.times ?? []);
      if (times.length === 0) continue;
      const title = `${source ?? "All"}, ${isHeldOut ? "held out" : "tuned on"}: our speed over the faster peer's`;
      bench.table(title, rowsOf(times));
    }
  }
}

function rowsOf(results: readonly Times[]): Record<string, string>[] {
  return Object.entries(WORKS).map(([work, title]) => {
    const rows = results.map((times) => times[work as keyof Times]);
    const speeds = (peersOf: (peers: number[]) => number[]): number[] =>
      rows
        .map(([ours = Number.NaN, ...peers]) => Math.min(...peersOf(peers).filter(Number.isFinite)) / ours)
        .filter(Number.isFinite);
    const overFaster = speeds((peers) => peers);
    const overEach = Object.keys(CONTENDERS)
      .slice(1)
      .map((name, index) => [`Over ${name}`, formatRatio(median(speeds((peers) => peers.slice(index, index + 1))))]);
    return {
      Work: title,
      Schemas: String(overFaster.length),
      Median: formatRatio(median(overFaster)),
      Worst: formatRatio(Math.min(...overFaster)),
      ...Object.fromEntries(overEach),
      "Our median time": formatDuration(median(rows.map(([ours]) => ours as number).filter(Number.isFinite))),
    };
  });
}

import { appendFileSync, writeFileSync } from "node:fs";
import { type Payload, VERSIONS } from "../boundary/workload.js";
import { WORKLOADS } from "./workloads.js";

/** Payloads repeat after this many records, so that writing a store takes less time than migrating it. */
const DISTINCT = 2700;
const PAYLOAD_BYTES = 900;

/** Writes artifacts of about 1 KB as JSON Lines, of each workload in turn, in the versions that `versionOf` picks. */
export function writeStore(
  path: string,
  count: number,
  versionOf: (turn: number) => number,
  workloads = WORKLOADS,
): void {
  const pools = workloads.map((workload) => ({ workload, whole: workload.make(DISTINCT) }));
  const tails = Array.from({ length: DISTINCT }, (_, index) => {
    const { workload, whole } = pools[index % pools.length] as (typeof pools)[number];
    const turn = Math.floor(index / pools.length);
    const version = versionOf(turn);
    const upgraded = (payload: Payload) =>
      workload.upgraders.slice(0, version).reduce((value, up) => up(value), payload);
    const labels = { type: workload.name, schemaVersion: VERSIONS[version], createdAt: "2026-03-01T09:30:00Z" };
    return JSON.stringify({ ...labels, payload: excerpt(whole, turn, upgraded) }).slice(1);
  });
  writeFileSync(path, "");
  for (let first = 0; first < count; first += DISTINCT) {
    const lines = tails.slice(0, count - first).map((tail, index) => `{"id":"a-${first + index}",${tail}\n`);
    appendFileSync(path, lines.join(""));
  }
}

/** A payload with as many of the entries of `whole`, from `first` on, as make up the size. */
function excerpt(whole: Payload, first: number, upgraded: (payload: Payload) => Payload): Payload {
  const list = Object.keys(whole).find((key) => whole[key].length === DISTINCT) as string;
  for (let entries = 1; ; entries++) {
    const start = first % (DISTINCT - 50);
    const payload = upgraded({ ...whole, [list]: whole[list].slice(start, start + entries) });
    if (JSON.stringify(payload).length >= PAYLOAD_BYTES - 40) return payload;
  }
}

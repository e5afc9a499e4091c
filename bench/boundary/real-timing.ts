import { CONTENDERS, type Reader } from "./contenders.js";
import type { RealCase } from "./real-cases.js";

export const WORKS = {
  first: "From the schema to the first answer",
  early: "From text, the first 2 MB",
  steady: "From text, steady",
  parsed: "A parsed value",
  rejected: "Rejected text",
} as const;

/** Milliseconds for one document, by contender. `NaN` for one that cannot read the schema, or gives wrong answers. */
export type Times = Record<keyof typeof WORKS, number[]>;

const EARLY_CHARACTERS = 2 ** 21;
/** In milliseconds. The engine takes up to a third of a second to optimize the code for a large schema. */
const WARM_TIME = 400;
const SAMPLE = 6;

/** Gives nothing for a schema that schemaferry refuses. */
export function timeCase({ schema, texts: all }: RealCase, rounds: number): Times | undefined {
  const makers = Object.values(CONTENDERS);
  const readers: (Reader | undefined)[] = [];
  const first = makers.map((make, index) => {
    const fresh = JSON.parse(schema);
    try {
      return timed(() => {
        readers[index] = make(fresh);
        readers[index](all[0]);
      });
    } catch {
      readers[index] = undefined;
      return Number.NaN;
    }
  });

  // Some examples are older than their schema. A peer counts only where it accepts the rest.
  const [ours] = readers;
  if (ours === undefined) return undefined;
  const texts = all.filter((text) => ours(text) !== undefined);
  const able = readers.map((read) => (texts.every((text) => read?.(text) !== undefined) ? read : undefined));
  const repeats = Math.ceil(EARLY_CHARACTERS / Math.max(texts.join("").length, 1));
  const early = able.map((read) => (read && texts.length > 0 ? timePerInput(read, texts, repeats) : Number.NaN));

  const steady = steadyTimes(able, texts, rounds);
  const parsed = steadyTimes(
    able,
    texts.map((text) => JSON.parse(text)).filter((it) => typeof it !== "string"),
    rounds,
  );
  const spoilt = texts.flatMap((text) => spoil(text, (each) => able.every((read) => read?.(each) === undefined)) ?? []);
  return { first, early, steady, parsed, rejected: steadyTimes(able, spoilt, rounds) };
}

/** The text with its last string value replaced by a number, of those for which that makes it invalid. */
function spoil(text: string, isRejected: (text: string) => boolean): string | undefined {
  const values = [...text.matchAll(/(?<=":)"[^"\\]*"/g)].slice(-20).reverse();
  return values
    .map(({ 0: value, index }) => Buffer.from(`${text.slice(0, index)}7${text.slice(index + value.length)}`).toString())
    .find(isRejected);
}

/** The contenders take turns, and each one's best sample counts. */
function steadyTimes(readers: (Reader | undefined)[], inputs: unknown[], rounds: number): number[] {
  const samplers = readers.map((read) => {
    if (read === undefined || inputs.length === 0) return () => Number.NaN;
    let repeats = 1;
    let time = 0;
    for (let spent = 0; spent < (rounds > 1 ? WARM_TIME : SAMPLE); repeats = Math.ceil(repeats * 1.1)) {
      time = timePerInput(read, inputs, repeats) * inputs.length;
      spent += time * repeats;
    }
    return () => timePerInput(read, inputs, Math.ceil(SAMPLE / time));
  });
  const samples = Array.from({ length: rounds }, () => samplers.map((sample) => sample()));
  return readers.map((_, index) => Math.min(...samples.map((round) => round[index] as number)));
}

function timePerInput(read: Reader, inputs: readonly unknown[], repeats: number): number {
  const time = timed(() => {
    for (let repeat = 0; repeat < repeats; repeat++) for (const input of inputs) read(input);
  });
  return time / repeats / inputs.length;
}

/** The clock also counts other processes, and CPU time also counts other threads, so the lesser is the nearer. */
function timed(work: () => void): number {
  const usage = process.cpuUsage();
  const start = performance.now();
  work();
  const wall = performance.now() - start;
  const { user, system } = process.cpuUsage(usage);
  return Math.min(wall, (user + system) / 1000 || wall);
}

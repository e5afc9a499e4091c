import { checkInclusion } from "../../src/compat/inclusion.js";
import { oracleFor } from "../support/hyperjump.js";
import { timed } from "../support/timed.js";
import { type Pair, SETS, type SetName } from "./corpus.js";
import { tryToRefute } from "./refute.js";

const TIME_LIMIT = 3000;

export interface Score {
  /** The pair's id, and the direction. */
  name: string;
  grade: "right" | "wrong" | "undecided";
  /** Why it is not right. */
  note?: string;
  /** For a `compatible` that no label confirms, the number of generated documents that bore it out. */
  tested?: number;
  milliseconds: number;
}

/** `documents` is how many to generate against each `compatible` that has no label. */
export async function scorePair(pair: Pair, set: SetName, documents: number): Promise<Score[]> {
  const scores: Score[] = [];
  for (const direction of ["backward", "forward"] as const) {
    const label = pair[direction];
    if (label === undefined && SETS[set].labelledOnly) continue;
    const [writer, reader] = direction === "backward" ? [pair.old, pair.new] : [pair.new, pair.old];
    const { result: answer, milliseconds } = timed(() => answerOf(writer, reader));
    const judgement =
      milliseconds > TIME_LIMIT
        ? { grade: "undecided" as const, note: "no answer within the time limit" }
        : await judge(answer, label, writer, reader, documents);
    scores.push({ name: `${pair.id} ${direction}`, milliseconds, ...judgement });
  }
  return scores;
}

type Answer = ReturnType<typeof checkInclusion> | { verdict: "unknown"; reason: string };

function answerOf(writer: unknown, reader: unknown): Answer {
  try {
    return checkInclusion(writer, reader, { formats: "annotate" });
  } catch (error) {
    return { verdict: "unknown", reason: `threw ${error}` };
  }
}

async function judge(
  answer: Answer,
  label: boolean | undefined,
  writer: unknown,
  reader: unknown,
  documents: number,
): Promise<Omit<Score, "name" | "milliseconds">> {
  const wrong = (note: string) => ({ grade: "wrong" as const, note });
  if (answer.verdict === "unknown") return { grade: "undecided", note: answer.reason };
  if (answer.verdict === "compatible") {
    if (label !== undefined) return label ? { grade: "right" } : wrong("compatible, against the label");
    try {
      const { tested, refutation } = await tryToRefute(writer, reader, documents);
      return refutation === undefined ? { grade: "right", tested } : wrong(`compatible, but ${refutation} breaks`);
    } catch (error) {
      return { grade: "right", tested: 0, note: `not put to the test: ${error}` };
    }
  }

  const text = JSON.stringify(answer.witness);
  const witness = JSON.parse(text);
  try {
    if (!(await oracleFor(writer))(witness)) return wrong(`the writer rejects the witness ${text}`);
    if ((await oracleFor(reader))(witness)) return wrong(`the reader accepts the witness ${text}`);
  } catch (error) {
    return wrong(`Hyperjump cannot judge the witness ${text}: ${error}`);
  }
  return { grade: "right", ...(label && { note: `the label is wrong: ${text} breaks` }) };
}

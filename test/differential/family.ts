// A family is a random schema and small edits of it. Comparing every two of its members shares Hyperjump's work
// among many pairs, and each witness found for one pair joins the documents that test the others.
import { DRAFT_NAMES } from "../../src/schema/dialects.js";
import { OracleGaveUp } from "../support/hyperjump.js";
import { Random } from "../support/random.js";
import { type Answer, ask, comparisonFault, inclusionFault, LAWS, lawAnswer, Subject } from "./checks.js";
import { type Schema, SchemaMaker } from "./schemas.js";
import { type Document, documentOf, UNIVERSES } from "./universe.js";

const MEMBERS = 10;

export interface Disagreement {
  seed: number;
  /** Up to its first colon, it names the kind of fault. */
  fault: string;
  schemas: Schema[];
  /** Looks for a fault of the same check in other schemas, for shrinking. */
  recheck(schemas: Schema[]): Promise<string | undefined>;
}

export class Tally {
  pairs = 0;
  laws = 0;
  comparisons = 0;
  readonly verdicts = { compatible: 0, breaking: 0, unknown: 0 };
  readonly disagreements: Disagreement[] = [];
  readonly undecided: Disagreement[] = [];
}

function familyOf(random: Random): { schemas: Schema[]; universe: Document[] } {
  const theme = random.pick(["number", "string", "array", "array", "object", "object", "object"] as const);
  const makerOf = () => new SchemaMaker(random, random.pick([...DRAFT_NAMES, "2019-09", "2020-12"]), theme);
  const maker = makerOf();
  const schemas = [maker.root()];
  while (schemas.length < MEMBERS - 1)
    schemas.push(maker.edit(random.pick([schemas[0] as Schema, random.pick(schemas)])));
  schemas.push(makerOf().root());
  return { schemas, universe: [...UNIVERSES[theme]] };
}

export async function testFamily(seed: number, tally: Tally): Promise<void> {
  const random = new Random(seed);
  const { schemas, universe } = familyOf(random);
  const members = await Promise.all(schemas.map(Subject.of));

  type Check = (...subjects: Subject[]) => string | undefined;
  const record = (list: Disagreement[], fault: string | undefined, subjects: Subject[], check: Check): void => {
    if (fault === undefined) return;
    const recheck = async (others: Schema[]) => guarded(check, await Promise.all(others.map(Subject.of)));
    list.push({ seed, fault, schemas: subjects.map(({ schema }) => schema), recheck });
  };
  const run = (check: Check, ...subjects: Subject[]): void =>
    record(tally.disagreements, guarded(check, subjects), subjects, check);
  const inclusion: Check = (writer, reader) =>
    inclusionFault(ask(writer.schema, reader.schema), writer, reader, universe);
  const decided: Check = (writer, reader) => undecidedFault(ask(writer.schema, reader.schema));

  const proved: [Subject, Subject][] = [];
  for (const writer of members) {
    for (const reader of members.filter((member) => member !== writer)) {
      const fault = guarded(() => {
        const answer = ask(writer.schema, reader.schema);
        tally.verdicts[answer.verdict]++;
        record(tally.undecided, undecidedFault(answer), [writer, reader], decided);
        if (answer.verdict === "compatible") proved.push([writer, reader]);
        if (answer.verdict !== "breaking") return undefined;
        const witness = documentOf(answer.witness);
        if (!universe.includes(witness)) universe.push(witness);
        return inclusionFault(answer, writer, reader, universe);
      }, []);
      record(tally.disagreements, fault, [writer, reader], inclusion);
    }
  }
  // A chain of proofs from A to C beside a witness against it fails here too, so this also tests transitivity.
  for (const pair of proved)
    record(tally.disagreements, inclusionFault({ verdict: "compatible" }, ...pair, universe), pair, inclusion);
  tally.pairs += (MEMBERS * (MEMBERS - 1)) / 2;

  const [first, other] = [members[0] as Subject, random.pick(members.slice(1))];
  run((subject) => lawFault("reflexivity", ask(subject.schema, structuredClone(subject.schema))), other);
  const law = random.pick(LAWS);
  run((a, b) => lawFault(law[0], lawAnswer(law, a.schema, b.schema)), first, other);
  tally.laws += 2;
  for (const edited of members.slice(1, 3)) {
    run((old, next) => comparisonFault(old, next, universe), first, edited);
    tally.comparisons++;
  }
}

function lawFault(name: string, answer: Answer): string | undefined {
  return answer.verdict === "breaking" ? `broken law: ${name}, by ${JSON.stringify(answer.witness)}` : undefined;
}

function undecidedFault(answer: Answer): string | undefined {
  return answer.verdict === "unknown" ? `undecided: ${answer.reason}` : undefined;
}

function guarded(check: (...subjects: Subject[]) => string | undefined, subjects: Subject[]): string | undefined {
  try {
    return check(...subjects);
  } catch (error) {
    if (error instanceof OracleGaveUp) throw error;
    return `threw ${(error as Error).name}: ${(error as Error).message}`;
  }
}

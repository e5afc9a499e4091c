import { Positions } from "./assumption/positions.js";
import type { NamedComparison } from "./change.js";
import { Classifier } from "./classifier.js";
import { Inquiry } from "./inquiry.js";
import type { ComparisonOptions } from "./options.js";
import { Prover } from "./prover.js";
import type { Subject } from "./subject.js";

/** Compares subjects that may share subschemas, with one solver and one budget: all verdicts first, then findings. */
export function compareSchemas(subjects: readonly Subject[], options: ComparisonOptions): NamedComparison[] {
  const roots = subjects.flatMap(({ old, next, exhibits = [] }) => [
    old,
    next,
    ...exhibits.flatMap((exhibit) => ("earlier" in exhibit ? exhibit.earlier : [])),
  ]);
  const prover = new Prover(roots, options.budget);
  const positions = options.writers === "any" ? undefined : new Positions(prover.solver);
  const decided = subjects.map((subject) => {
    const { old, next, exhibits = [] } = subject;
    prover.nextSubject();
    const backward = new Inquiry("backward", old, next, prover, positions, exhibits);
    return { subject, backward, forward: new Inquiry("forward", next, old, prover, positions, []) };
  });

  prover.startListing();
  const classifier = new Classifier(subjects, prover);
  const drafts = decided.map(({ subject, backward, forward }) => classifier.draft(subject, [backward, forward]));
  classifier.ledger.addUses();
  return drafts.map((draft) => classifier.finish(draft));
}

import { gather } from "../collections/groups.js";
import { Positions } from "./assumption/positions.js";
import type { NamedComparison } from "./change.js";
import { Classifier } from "./classifier.js";
import { InclusionCheck } from "./inclusion-check.js";
import type { ComparisonOptions } from "./options.js";
import { Prover } from "./prover.js";
import type { Subject } from "./subject.js";

/** Compares subjects that may share subschemas, with one solver and one budget: all verdicts first, then findings. */
export function compareSchemas(subjects: readonly Subject[], options: ComparisonOptions): NamedComparison[] {
  const roots = gather(subjects, ({ old, next, evidence = [] }) => [
    old,
    next,
    ...gather(evidence, (item) => ("earlier" in item ? item.earlier : [])),
  ]);
  const prover = new Prover(roots, options.budget);
  const positions = options.writers === "any" ? undefined : new Positions(prover.solver);
  const decided = subjects.map((subject) => {
    const { old, next, evidence = [] } = subject;
    prover.nextSubject();
    const backward = new InclusionCheck("backward", old, next, prover, positions, evidence);
    return { subject, backward, forward: new InclusionCheck("forward", next, old, prover, positions, []) };
  });

  prover.startListing();
  const classifier = new Classifier(subjects, prover);
  const drafts = decided.map(({ subject, backward, forward }) => classifier.draft(subject, [backward, forward]));
  classifier.ledger.addUses();
  return drafts.map((draft) => classifier.finish(draft));
}

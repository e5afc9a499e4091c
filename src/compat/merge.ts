import { append, gather } from "../collections/groups.js";
import type { JsonValue } from "../json/value.js";
import { isClosed } from "../view/parts.js";
import type { Finding } from "./finding.js";
import { fieldAdded, fieldRemoved } from "./rules/fields.js";
import { requiredRules } from "./rules/required.js";

/**
 * One edit to a field shows up several times: in each direction, under `required` and under `properties`, and to a
 * semantic rule. Folds these into the finding that says the most, which keeps their witnesses.
 */
export function mergeFindings(found: readonly Finding[], semantic: readonly Finding[]): Finding[] {
  const breaks = withoutEchoes(found);
  const byName = new Map<string, Finding[]>();
  for (const finding of breaks) if (finding.field) append(byName, finding.field.name, finding);
  /** The breaks of this field, or of another on the same object. */
  const about = ({ field }: Finding, name = field?.name ?? ""): Finding[] =>
    (byName.get(name) ?? []).filter(
      (other) =>
        other.field?.owners.some((owner) => field?.owners.some((own) => own.source === owner.source)) ||
        other.field?.route === field?.route,
    );
  const under = (findings: Finding[], rule: { id: string }): Finding[] =>
    findings.filter(({ change }) => change.rule === rule.id);

  const folded = new Set<Finding>();
  const merged = gather(semantic, (finding): Finding[] => {
    const { change } = finding;
    if (!finding.field) return [finding];
    const own = about(finding);
    if (change.rule === fieldAdded.id) return own.length > 0 ? [] : [finding];
    const wasRequired = under(own, requiredRules.forward);
    const successor = change.rename ? about(finding, change.rename.to) : [];
    const parts = [
      ...under(own, fieldRemoved),
      ...wasRequired,
      ...under(successor, fieldAdded),
      ...(wasRequired.length > 0 ? under(successor, requiredRules.backward) : []),
    ];
    for (const part of parts) folded.add(part);
    const broken = parts.filter((part) => part.change.severity === "breaking");
    const [backward = [], forward = []] = ["backward", "forward"].map((direction) =>
      broken.filter((part) => part.change.direction === direction),
    );
    const [witness, forwardWitness] = [backward, forward].map((some) => {
      const witnesses = some.map((part) => part.change.witness as JsonValue);
      return witnesses.find((each) => finding.where?.isShownBy(each)) ?? witnesses[0];
    });
    // A later edit could go on to reject the field, or to require its successor.
    const isTolerated = backward.length === 0 && isClosed(finding.field.owners);
    const isOptional = change.rename && wasRequired.length > 0 && under(successor, requiredRules.backward).length === 0;
    return [
      {
        ...finding,
        change: {
          ...change,
          ...(witness !== undefined && { witness }),
          ...(forwardWitness !== undefined && { forwardWitness }),
        },
        extent: [
          ...gather(backward, ({ extent = [] }) => extent).sort(),
          isTolerated ? "tolerated" : "",
          isOptional ? "optional" : "",
        ],
        keys: gather(parts, (part) => part.keys),
      },
    ];
  });

  // That a required field is also newly declared goes without saying.
  const isImplied = (finding: Finding): boolean =>
    finding.change.severity === "conditional" &&
    about(finding).some(
      ({ change }) =>
        change.direction === finding.change.direction &&
        change.rule === requiredRules[change.direction as "backward"].id,
    );
  return [...merged.map(withCases), ...breaks.filter((finding) => !folded.has(finding) && !isImplied(finding))];
}

/** Names the cases of a semantic finding, unless it has an example from another. */
function withCases(finding: Finding): Finding {
  const { change, where } = finding;
  const witnesses = [change.witness, change.forwardWitness].filter((witness) => witness !== undefined);
  return where && witnesses.every(where.isShownBy)
    ? { ...finding, change: { ...change, message: change.message + where.sentence } }
    : finding;
}

/** Two parts of an `allOf` may ask the same thing. */
function withoutEchoes(findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>();
  for (const { change } of findings) counts.set(change.path, (counts.get(change.path) ?? 0) + 1);
  const distinct = new Map<unknown, Finding>();
  for (const finding of findings) {
    const { change, marks, identity, extent, reach, keys = [] } = finding;
    const { rule, direction, severity, path, message, uses } = change;
    const facts = [rule, direction, severity, path, message, uses, marks, identity, extent, reach];
    const key = counts.get(path) === 1 ? finding : JSON.stringify(facts);
    const first = distinct.get(key);
    distinct.set(key, first ? { ...first, keys: [...(first.keys ?? []), ...keys] } : finding);
  }
  return [...distinct.values()];
}

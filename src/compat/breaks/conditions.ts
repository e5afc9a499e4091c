import { gather } from "../../collections/groups.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import { acceptsAll } from "../../view/parts.js";
import { markOf } from "../align/marks.js";
import { caseOf, caseStep } from "../align/steps.js";
import { deepDigestOf } from "../fingerprint.js";
import { mayFail } from "../prover.js";
import { newCondition } from "../rules/condition.js";
import { newDependentSchema } from "../rules/dependency.js";
import { quote } from "../wording.js";
import type { Splitting } from "./subgoal.js";

/** Each is tried against each new condition. */
const MOST_DROPPED_CONDITIONS = 20;

/**
 * Splits `if` and `dependentSchemas`. Under a condition that the writer has too, the two consequences are compared
 * keyword by keyword; a condition that it lacks is one obligation.
 */
export function splitConditions(reader: SchemaNode, writer: Splitting): void {
  const { parts, solver } = writer;
  const test = reader.if;
  if (test) {
    const alike = parts.filter((part) => part.if && solver.same(part.if, test));
    const wider = alike.length > 0 ? alike : widerConditions(test, writer);
    for (const field of ["ifTrue", "ifFalse"] as const) {
      const consequence = reader[field];
      if (!consequence || acceptsAll(consequence)) continue;
      const written = gather(field === "ifTrue" ? wider : alike, (part) => part[field]);
      if (written.length === 0) {
        writer.oblige(reader, newCondition(reader, test, field));
        continue;
      }
      const mark = field === "ifTrue" ? markOf(test) : "";
      // Unless its mark tells the condition, the same demand could later be made of other values too.
      const extent = (inner: SchemaNode): string => {
        const isTold =
          alike.length > 0 &&
          mark !== "" &&
          parts.every((part) => !part.if || alike.includes(part) || markOf(part.if) !== mark);
        const spared = field === "ifTrue" ? derive(test, { not: test }) : test;
        return isTold || !mayFail([...parts, spared], inner, solver) ? "" : `${field} ${deepDigestOf(test)}`;
      };
      const step =
        field === "ifTrue"
          ? caseStep(test, { mark, extent, ...caseOf(test) })
          : caseStep(derive(test, { not: test }), { extent });
      writer.descend(step, [...written, ...parts], consequence);
    }
  }

  for (const [name, consequence] of reader.dependentSchemas ?? []) {
    const written = gather(parts, (part) => part.dependentSchemas?.get(name));
    if (written.length === 0) {
      writer.oblige(reader, newDependentSchema(name, consequence));
      continue;
    }
    const present = derive(reader, { types: OBJECT, required: [name] });
    writer.descend(
      caseStep(present, { label: `${quote(name)} is present`, mark: name }),
      [...written, ...parts],
      consequence,
    );
  }
}

/** The writer's conditions that the reader has dropped, and that hold wherever `test` does. */
function widerConditions(test: SchemaNode, { parts, readerParts, solver, prover }: Splitting): SchemaNode[] {
  const kept = new Set(readerParts.map((part) => part.if && solver.shapeOf(part.if)));
  const dropped = parts.filter((part) => part.if && !kept.has(solver.shapeOf(part.if)));
  if (dropped.length > MOST_DROPPED_CONDITIONS) return [];
  return dropped.filter((part) => prover.solve([test], [part.if as SchemaNode]).status === "empty");
}

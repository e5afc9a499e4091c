import type { SchemaObject } from "ajv";
import { isJsonObject } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { hasMember } from "../members.js";
import type { Program } from "../program.js";
import { _, callStep, step } from "./step.js";

/** The keywords that ask whether a subschema holds, and go on either way. */
export function* conditionSteps(node: SchemaNode, program: Program): Generator<SchemaObject> {
  const testerOf = (schema: SchemaNode | undefined) => schema && program.tester(schema);
  const [not, condition, ifTrue, ifFalse] = [node.not, node.if, node.ifTrue, node.ifFalse].map(testerOf);
  if (not) yield step((writer) => writer.demand(_`!${writer.use(not)}.test(${writer.data})`));
  if (condition && (ifTrue || ifFalse)) {
    yield step((writer) => {
      const [holds, whenTrue, whenFalse] = [condition, ifTrue, ifFalse].map((tester) =>
        tester === undefined ? true : _`${writer.use(tester)}.test(${writer.data})`,
      );
      writer.demand(_`${holds} ? ${whenTrue} : ${whenFalse}`);
    });
  }

  const contains = testerOf(node.contains);
  if (contains) {
    const { minContains = 1, maxContains = Number.POSITIVE_INFINITY } = node;
    const enough = Number.isFinite(maxContains) ? maxContains + 1 : minContains;
    yield callStep({
      test(value: unknown) {
        if (!Array.isArray(value)) return true;
        let count = 0;
        for (let index = 0; index < value.length && count < enough; index++) if (contains.test(value[index])) count++;
        return count >= minContains && count <= maxContains;
      },
    });
  }

  const names = [...(node.dependentRequired ?? [])];
  const schemas = [...(node.dependentSchemas ?? [])].map(([name, schema]) => [name, program.tester(schema)] as const);
  if (names.length + schemas.length > 0) {
    yield callStep({
      test: (value: unknown) =>
        !isJsonObject(value) ||
        (names.every(([name, needed]) => !hasMember(value, name) || needed.every((each) => hasMember(value, each))) &&
          schemas.every(([name, tester]) => !hasMember(value, name) || tester.test(value))),
    });
  }
}

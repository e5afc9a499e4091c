import { jsonKey } from "../json/equal.js";
import { InputError } from "../json/input-error.js";
import { parsePointer } from "../json/pointer.js";
import { getOwn, isJsonObject } from "../json/value.js";
import type { MapValues, Operation, OperationName } from "./operation.js";
import { ANY, overlap, pathOf } from "./path.js";
import { endsOf } from "./scope.js";

export interface OpenQuestion {
  readonly path: string;
  readonly question: string;
  readonly example?: unknown;
  /** The labels of the candidate answers. */
  readonly answers: readonly string[];
}

/** An upgrader still holds questions that `release` left as `todo`. */
export class UnansweredError extends InputError {
  override name = "UnansweredError";

  constructor(
    owner: string,
    readonly questions: readonly OpenQuestion[],
  ) {
    const lines = questions.map(({ path, question }) => `\n  ${path || "(root)"}: ${question}`);
    super(`${owner} is not finished. Replace each "todo" with the operations that answer it:${lines.join("")}`);
  }
}

type Field = readonly [expected: string, holds: (value: unknown) => boolean];

const isPointer = (value: unknown): value is string => typeof value === "string" && parsePointer(value) !== undefined;
const isScalar = (value: unknown): boolean =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
const isListOf = (value: unknown, holds: Field[1]): value is unknown[] =>
  Array.isArray(value) && Array.from(value).every(holds);
const isJson = (value: unknown): boolean =>
  isScalar(value) ||
  isListOf(value, isJson) ||
  (isJsonObject(value) && String({}) === {}.toString.call(value) && Object.values(value).every(isJson));

const POINTER: Field = ['a JSON Pointer, such as "/claims/*/note"', isPointer];
const MEMBER: Field = [
  'a JSON Pointer that ends in a key, such as "/claims/*/note"',
  (value) => isPointer(value) && (pathOf(value).at(-1) ?? ANY) !== ANY,
];
const POINTERS: Field = [
  'a list of JSON Pointers, such as ["/children/*"]',
  (value) => isListOf(value, isPointer) && value.length > 0 && !value.includes(""),
];
const VALUE: Field = ["a JSON value", isJson];
const NAME: Field = ["a string", (value) => typeof value === "string"];
const REASON: Field = ["a sentence that says why", (value) => typeof value === "string" && value.trim() !== ""];
const FACTOR: Field = ["a number above 0", (value) => Number.isFinite(value) && (value as number) > 0];
const SCHEMA: Field = ["a JSON Schema", (value) => typeof value === "boolean" || isJsonObject(value)];
const FUNCTION: Field = ["a function", (value) => typeof value === "function"];
const FLAG: Field = ["true or false", (value) => typeof value === "boolean"];
const LIST: Field = ["a list of operations", Array.isArray];
const PAIRS: Field = [
  'a list of pairs of JSON values, such as [["open", "OPEN"]]',
  (value) => isListOf(value, (pair) => isListOf(pair, isJson) && pair.length === 2),
];
const TAGS: Field = [
  'an object of plain values, such as { kind: "card" }',
  (value) => isJsonObject(value) && Object.values(value).every(isScalar),
];

type Fields = Readonly<Record<string, Field>>;

/** The required and the optional fields of each kind. Every kind may have a `reason`. */
const FIELDS: Record<OperationName, readonly [required: Fields, optional?: Fields]> = {
  move: [{ from: POINTER, to: POINTER }, { keep: POINTERS }],
  add: [{ path: MEMBER, value: VALUE }],
  omit: [{ path: MEMBER, value: VALUE }],
  remove: [{ path: MEMBER, reason: REASON }, { restore: VALUE }],
  map: [{ path: POINTER, values: PAIRS }],
  scale: [{ path: POINTER, by: FACTOR }, { per: FACTOR }],
  wrap: [{ path: POINTER }, { empty: VALUE }],
  unwrap: [{ path: POINTER }, { empty: VALUE }],
  stringify: [{ path: POINTER }],
  parse: [{ path: POINTER }],
  entries: [{ path: POINTER, key: NAME }, { value: NAME }],
  index: [{ path: POINTER, key: NAME }, { value: NAME }],
  reserve: [{ path: MEMBER }, { unless: SCHEMA }],
  refuse: [{ path: POINTER, reason: REASON }, { unless: SCHEMA }],
  case: [
    { path: POINTER, operations: LIST },
    { where: TAGS, when: SCHEMA },
  ],
  recurse: [{ path: POINTER, through: POINTERS, operations: LIST }, { outerFirst: FLAG }],
  call: [{ path: POINTER, upgrade: FUNCTION }, { downgrade: FUNCTION }],
};

/** Throws an `InputError` that names the operation at fault. `owner` says whose list it is. */
export function checkOperations(owner: string, operations: unknown): asserts operations is readonly Operation[] {
  if (!Array.isArray(operations)) throw new InputError(`${owner} must be a list of operations`);
  const questions = questionsIn(operations, "");
  if (questions.length > 0) throw new UnansweredError(owner, questions);
  for (const [index, operation] of operations.entries()) {
    const name = `operation ${index + 1} of ${owner}`;
    const fault = faultInFields(operation) ?? faultAmongFields(operation);
    if (fault !== undefined) throw new InputError(`${name} ${fault}`);
    if (operation.operations !== undefined) checkOperations(name, operation.operations);
  }
}

function questionsIn(operations: unknown[], base: string): OpenQuestion[] {
  return operations.filter(isJsonObject).flatMap(({ op, path = "", question, example, answers, operations: inner }) => {
    if (op === "todo")
      return { path: base + path, question: String(question), example, answers: Object.keys(answers ?? {}) };
    return Array.isArray(inner) ? questionsIn(inner, base + path) : [];
  });
}

function faultInFields(operation: unknown): string | undefined {
  if (!isJsonObject(operation)) return 'must be an object, such as { op: "move", from: "/a", to: "/b" }';
  const { op, ...given } = operation;
  const [required, optional] = getOwn(FIELDS, String(op)) ?? [];
  if (required === undefined) return `needs an "op" that is one of ${Object.keys(FIELDS).join(", ")}`;
  const fields: Fields = { ...required, ...optional, reason: REASON };
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(fields, name));
  if (unknown !== undefined)
    return `(${op}) has no field "${unknown}"; its fields are ${Object.keys(fields).join(", ")}`;
  for (const [name, [expected, holds]] of Object.entries(fields)) {
    const isAtFault = given[name] === undefined ? Object.hasOwn(required, name) : !holds(given[name]);
    if (isAtFault) return `(${op}) needs "${name}" to be ${expected}`;
  }
  return undefined;
}

function faultAmongFields(operation: Operation): string | undefined {
  const fault = (isAtFault: boolean, what: string) => (isAtFault ? `(${operation.op}) ${what}` : undefined);
  switch (operation.op) {
    case "move": {
      const { from, to } = endsOf(operation);
      return (
        fault(operation.from === operation.to, 'has the same "from" and "to"') ??
        fault([...from, ...to].includes(ANY), 'may have "*" only in the start that "from" and "to" share')
      );
    }
    case "map":
      return fault(hasRepeats(operation), "lists one value twice");
    case "entries":
    case "index":
      return fault(operation.key === operation.value, 'has the same "key" and "value"');
    case "case":
      return fault((operation.where === undefined) === (operation.when === undefined), 'needs "where" or "when"');
    case "recurse": {
      const paths = operation.through.map(pathOf);
      const overlaps = paths.some((a) => paths.some((b) => a !== b && overlap(a, b)));
      return fault(overlaps, 'has paths in "through" that lead to one value twice');
    }
    default:
      return undefined;
  }
}

function hasRepeats({ values }: MapValues): boolean {
  return new Set(values.map(([from]) => jsonKey(from))).size < values.length;
}

// A function's source does not show the values that it closes over, such as a limit that it imports. V8's inspector does.
import type { Runtime, Session } from "node:inspector";

const WORD = /[\p{ID_Continue}$]+/gu;

/** By the id of each script that was seen so far: whether it is part of a package or of Node. */
const packaged = new Map<string, boolean>();

/** A function's source, with a number for each variable. */
export interface FunctionCode {
  text: string;
  /** The variables, in the order of their numbers. */
  names: readonly string[];
  /** Those that it declares itself. */
  locals: ReadonlySet<string>;
}

export type FunctionReader = (source: string) => FunctionCode | undefined;

/** Reads the variables that functions use from outside themselves. */
export class Closures {
  readonly #session: Session = new (process.getBuiltinModule("node:inspector").Session)();
  /** Values pass to and from the inspector through this object. */
  readonly #shelf: { value?: unknown } = {};
  readonly #shelfId: string;

  /** With no `read`, what a function's variables are called is part of it. */
  constructor(private readonly read?: FunctionReader) {
    this.#session.connect();
    this.#session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
      packaged.set(scriptId, /[\\/]node_modules[\\/]|^node:/.test(url));
    });
    Object.assign(globalThis, { schemaferryShelf: this.#shelf });
    const { result } = this.#ask<Runtime.EvaluateReturnType>("Runtime.evaluate", { expression: "schemaferryShelf" });
    Reflect.deleteProperty(globalThis, "schemaferryShelf");
    this.#shelfId = result.objectId as string;
  }

  /** A function's source, and what it uses from outside. */
  contentsOf(action: unknown): unknown[] {
    const source = Function.prototype.toString.call(action);
    const variables = this.variablesOf(action);
    const code = this.read?.(source);
    if (code === undefined) return [source, ...[...variables].sort(([a], [b]) => (a < b ? -1 : 1)).flat()];
    const meaningOf = (name: string): unknown[] =>
      variables.has(name) ? ["outer", variables.get(name)] : ["own or global", code.locals.has(name) || name];
    return [code.text, ...code.names.flatMap(meaningOf)];
  }

  /** The outer variables that a function names. A package's top-level ones are left out: they are the same for both models. */
  variablesOf(action: unknown): Map<string, unknown> {
    this.#shelf.value = action;
    const { internalProperties = [] } = this.#properties(this.#onShelf("function () { return this.value }", []));
    const internal = (name: string) => internalProperties.find((each) => each.name === name)?.value;
    const isPackaged = this.#isPackaged(internal("[[FunctionLocation]]")?.value?.scriptId);
    const words = new Set(Function.prototype.toString.call(action).match(WORD));
    const variables = new Map<string, unknown>();
    for (const name of ["[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]"]) {
      const part = internal(name);
      if (part) variables.set(name, this.#valueOf(part));
    }
    for (const { value: scope } of this.#properties(internal("[[Scopes]]")).result) {
      if (scope?.subtype !== "internal#scope" || scope.description === "Global") continue;
      if (isPackaged && scope.description === "Module") continue;
      for (const { name, value } of this.#properties(scope).result) {
        if (value && words.has(name) && !variables.has(name)) variables.set(name, this.#valueOf(value));
      }
    }
    return variables;
  }

  close(): void {
    this.#session.disconnect();
  }

  #isPackaged(scriptId: string | undefined): boolean {
    if (scriptId === undefined) return false;
    if (!packaged.has(scriptId)) {
      // This lists every script of the process, which takes longer than all else here.
      this.#ask("Debugger.enable", {});
      this.#ask("Debugger.disable", {});
    }
    return packaged.get(scriptId) === true;
  }

  #valueOf({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
    this.#onShelf("function (value) { this.value = value }", [{ objectId, value, unserializableValue }]);
    return this.#shelf.value;
  }

  #onShelf(functionDeclaration: string, args: Runtime.CallArgument[]): Runtime.RemoteObject {
    const call = { objectId: this.#shelfId, functionDeclaration, arguments: args };
    return this.#ask<Runtime.CallFunctionOnReturnType>("Runtime.callFunctionOn", call).result;
  }

  #properties(object: Runtime.RemoteObject | undefined): Runtime.GetPropertiesReturnType {
    if (object?.objectId === undefined) return { result: [] };
    return this.#ask("Runtime.getProperties", { objectId: object.objectId, ownProperties: true });
  }

  /** A session in the same thread answers before `post` returns. */
  #ask<Answer>(method: string, params: object): Answer {
    let outcome: [Error | null, unknown] | undefined;
    this.#session.post(method, params, (error, answer) => {
      outcome = [error, answer];
    });
    if (outcome?.[0] !== null) throw outcome?.[0] ?? new Error(`The inspector did not answer ${method}`);
    return outcome[1] as Answer;
  }
}

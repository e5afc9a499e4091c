import type { Node } from "@babel/types";
import type { FunctionCode } from "../../compat/models/closure.js";
import { withRefinements } from "../../compat/models/refinements.js";
import { namesBoundBy, nodesIn, parseScript, variablesIn } from "./syntax.js";

/**
 * The JSON Schema of a model from a compiled module, with its refinements listed. The bundler renames a variable
 * wherever two modules share its name, so the digests do not depend on what variables are called.
 */
export function exportOfModel(model: unknown, name: string): unknown {
  return withRefinements(model, name, readFunction);
}

export function readFunction(source: string): FunctionCode | undefined {
  // A method is no expression by itself, and native code is none at all.
  for (const text of [`(${source})`, `({${source}})`]) {
    try {
      return codeOf(text);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

function codeOf(text: string): FunctionCode {
  const { program, tokens } = parseScript(text);
  const nodes = nodesIn(program);
  const uses = variablesIn(program);
  const names = [...new Set(uses.map(({ name }) => name))];
  const shorthands = new Set(nodes.flatMap((node) => ("shorthand" in node && node.shorthand ? node.start : [])));
  const spellings = new Map(
    uses.map(({ start, name }) => [start, `${shorthands.has(start) ? `${name} : ` : ""}#${names.indexOf(name)}`]),
  );
  const words = (tokens as { type: unknown; start: number; end: number }[])
    .filter(({ type, start, end }) => typeof type !== "string" && start < end)
    .map(({ start, end }) => spellings.get(start) ?? text.slice(start, end));
  return { text: words.join(" "), names, locals: new Set(nodes.flatMap(bindingsOf).flatMap(namesBoundBy)) };
}

function bindingsOf(node: Node): (Node | null | undefined)[] {
  if (node.type === "CatchClause") return [node.param];
  return [...("params" in node ? node.params : []), ...("id" in node ? [node.id] : [])];
}

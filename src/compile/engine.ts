import { InputError } from "../json/input-error.js";
import type { Engine } from "../runtime/engine.js";
import type { SchemaNode } from "../schema/node.js";
import { ANY_TYPE } from "../schema/types.js";
import { type Plan, Program, type Toolkit } from "../validate/plan.js";
import { PlanValidator } from "../validate/plan-validator.js";

type CompiledNode = SchemaNode & { readonly target?: SchemaNode };

/** One schema in a compiled module. Its nodes are numbered, from its root. */
export interface CompiledForm {
  readonly size: number;
  /** The same for forms that resolve to the same schema. */
  readonly shape: number;
  /** The fields of each node. */
  fields(nodes: readonly SchemaNode[]): Partial<CompiledNode>[];
  /** Gives plans their code. */
  link(planAt: (index: number) => Plan): void;
}

/** A schema as JSON text, or why there is none. */
export type CompiledSchema = string | { readonly error: string };

export interface Compiled extends Pick<Engine, "rangeOf" | "models"> {
  /** By title. */
  readonly forms: ReadonlyMap<string, CompiledForm>;
  readonly toolkit: Omit<Toolkit, "target">;
  /** By `schemaKey`. */
  readonly schemas: ReadonlyMap<string, CompiledSchema>;
}

export function schemaKey(type: string, side: string, target: string): string {
  return `${type} ${side} ${target}`;
}

/** The engine of a compiled module, which looks up what the standard one would work out. */
export function compiledEngine({ forms, toolkit, schemas, rangeOf, models }: Compiled): Engine {
  const loaded = new Map<SchemaNode, { readonly form: CompiledForm; readonly nodes: SchemaNode[] }>();
  return {
    schemaOf: (given) => given,
    nodeOf({ title }) {
      const form = forms.get(title);
      if (form === undefined) throw new InputError(`${title} is not part of this compiled module.`);
      const nodes = Array.from({ length: form.size }, (_, id) => ({ id, types: ANY_TYPE }) as SchemaNode);
      for (const [index, fields] of form.fields(nodes).entries()) Object.assign(nodes[index] as SchemaNode, fields);
      loaded.set(nodes[0] as SchemaNode, { form, nodes });
      return nodes[0] as SchemaNode;
    },
    validatorOf(root) {
      const { form, nodes = [] } = loaded.get(root) ?? {};
      const program = new Program({ ...toolkit, target: (node: CompiledNode) => node.target ?? node });
      form?.link((index) => program.planOf(nodes[index] as SchemaNode).prepare());
      return new PlanValidator(program.planOf(root));
    },
    isSame: (a, b) => loaded.get(a)?.form.shape === loaded.get(b)?.form.shape,
    rangeOf,
    models,
    jsonSchemaOf({ type }, side, { target }) {
      const schema = schemas.get(schemaKey(type, side, target));
      if (typeof schema === "string") return JSON.parse(schema);
      throw new InputError(schema?.error ?? `A compiled contract does not give its JSON Schema as ${target}.`);
    },
  };
}

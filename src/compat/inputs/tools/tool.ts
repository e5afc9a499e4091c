import { childAt, type Segment } from "../../../json/pointer.js";
import type { SourceLocation } from "../../../schema/document.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { SchemaSet } from "../../../schema/schema-set.js";
import type { Side } from "../../options.js";
import { Part, rootOf } from "../part.js";
import { type ToolForm, toolFormOf } from "./forms.js";

/** A tool in any provider's form, or a task contract. */
export class Tool {
  /** Absent for a tool that is built into a provider, which has no schemas. */
  readonly form: ToolForm | undefined;
  /** The object that has its name, description and schemas. */
  readonly part: Part;
  readonly input: Part;
  readonly output: Part;

  /** `protocolSet` reads the schemas that name no draft. The tools of one list share it. */
  constructor(
    private readonly side: Side,
    steps: readonly Segment[] = [],
    private protocolSet?: SchemaSet,
  ) {
    const written = rootOf(side.document).at(...steps);
    this.form = toolFormOf(written.value);
    this.part = written.at(...(this.form?.steps ?? []));
    this.input = this.part.at(this.form?.input ?? "inputSchema");
    this.output = this.part.at(this.form?.output ?? "outputSchema");
  }

  get isTask(): boolean {
    return this.get("name") === undefined || this.get("taskType") !== undefined;
  }

  get(...within: Segment[]): unknown {
    return this.part.get(...within);
  }

  locate(...within: Segment[]): SourceLocation {
    return this.part.locate(...within);
  }

  /** A function without `parameters` takes an object with none. */
  inputSchema(): SchemaNode {
    const { document, pointer, value } = this.input;
    return this.#compile(new Part(document, pointer, value ?? { type: "object" }));
  }

  outputSchema(): SchemaNode | undefined {
    return (this.output.value ?? undefined) === undefined ? undefined : this.#compile(this.output);
  }

  /** A tool's schema is 2020-12 unless it names a draft, whatever the project's dialect. A task is the project's own. */
  #compile(schema: Part): SchemaNode {
    if (this.isTask || childAt(schema.value, "$schema") !== undefined) return this.side.set.compile(schema.detach());
    this.protocolSet ??= protocolSetOf(this.side);
    return this.protocolSet.compile(schema.detach());
  }
}

export function protocolSetOf({ set }: Side): SchemaSet {
  return set.with({ dialect: "2020-12" });
}

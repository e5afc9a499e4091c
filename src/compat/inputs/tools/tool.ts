import { oncePer } from "../../../collections/once.js";
import type { Segment } from "../../../json/pointer.js";
import type { SourceLocation } from "../../../schema/document.js";
import type { SchemaNode } from "../../../schema/node.js";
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

  constructor(
    private readonly side: Side,
    steps: readonly Segment[] = [],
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
    const isOwn = this.isTask || schema.get("$schema") !== undefined;
    return (isOwn ? this.side.set : protocolSetOf(this.side)).compile(schema.detach());
  }
}

/** Reads the schemas that name no draft. The tools of one list share it. */
const protocolSetOf = oncePer(({ set }: Side) => set.with({ dialect: "2020-12" }));

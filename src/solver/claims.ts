import { remembered } from "../collections/once.js";
import type { ExactValue } from "../json/value.js";
import { documentOf } from "../schema/document.js";
import { type Assertions, derive, type Place, type SchemaNode } from "../schema/node.js";
import type { Shapes } from "../schema/shapes.js";
import { STRING } from "../schema/types.js";

/** "The value fits the schema of this shape" or, with a minus sign, "it does not". */
export type Claim = number;

/** Claims about one value, all to hold at once. */
export type Goal = readonly Claim[];

/** The place of the schemas that the solver makes for itself. */
export const NOWHERE: Place = { document: documentOf(true), parent: undefined, keyword: undefined, member: undefined };

/** Turns schemas into claims and back, and makes the claims that the search needs beyond the user's schemas. */
export class Claims {
  readonly anything: Claim;
  readonly #patterns = new Map<string, Claim>();
  readonly #declared = new Map<SchemaNode, Claim>();
  #string: Claim | undefined;

  constructor(private readonly shapes: Shapes) {
    this.anything = this.#make({});
  }

  of(node: SchemaNode): Claim {
    return this.shapes.of(node);
  }

  /** A schema of the claim's shape, whatever its sign. */
  subject(claim: Claim): SchemaNode {
    return this.shapes.example(Math.abs(claim));
  }

  get string(): Claim {
    this.#string ??= this.#make({ types: STRING });
    return this.#string;
  }

  among(values: readonly ExactValue[]): Claim {
    return this.#make({ values });
  }

  /** "The value is one of the names in the node's `properties`". */
  declaredBy(node: SchemaNode): Claim {
    return remembered(this.#declared, node, () => this.among([...(node.properties?.keys() ?? [])]));
  }

  matching(pattern: string, origin: Place): Claim {
    return remembered(this.#patterns, pattern, () => this.of(derive(origin, { pattern })));
  }

  all(goal: Goal): Claim {
    if (goal.length <= 1) return goal[0] ?? this.anything;
    const parts = goal.map((claim) =>
      claim > 0 ? this.subject(claim) : derive(NOWHERE, { not: this.subject(claim) }),
    );
    return this.#make({ allOf: parts });
  }

  #make(assertions: Assertions): Claim {
    return this.of(derive(NOWHERE, assertions));
  }
}

import { derive, type SchemaNode } from "../../schema/node.js";
import { constantsOf } from "../../view/tags.js";
import type { Union } from "../../view/unions.js";
import { deepDigestOf, digestOf } from "../fingerprint.js";
import { describeSchema } from "../wording.js";
import type { Obligation } from "./obligation.js";
import { mirrored } from "./rule.js";

const event = (kind: string) => ({ type: "object", properties: { kind: { const: kind } }, required: ["kind"] });

export const unionRules = mirrored(
  {
    id: "union-narrowed",
    summary: "A union has no branch for something that was allowed",
    explanation:
      "A branch of `anyOf` or `oneOf` is gone, or a new union leaves some old values out. Branches are paired by discriminator, by name and by likeness, and a change within a paired branch is reported under its own rule.",
  },
  {
    id: "union-widened",
    summary: "A union has a new branch, or is gone",
    explanation: "Old readers have no branch for the new kind of value.",
  },
  {
    wide: { oneOf: [event("opened"), event("closed"), event("merged")] },
    narrow: { oneOf: [event("opened"), event("closed")] },
  },
);

export const overlapRules = mirrored(
  {
    id: "overlap-added",
    summary: "A value now fits two branches of a `oneOf`",
    explanation:
      "`oneOf` rejects a value that fits more than one branch, so adding or widening a branch can be a break. Use `anyOf`, or tell the branches apart with a required discriminator.",
  },
  {
    id: "overlap-removed",
    summary: "A value that fitted two branches of a `oneOf` is now allowed",
    explanation: "Old readers still reject a value that fits more than one of the old branches.",
  },
  {
    wide: { anyOf: [{ type: "integer" }, { type: "number" }] },
    narrow: { oneOf: [{ type: "integer" }, { type: "number" }] },
  },
);

/** `unmatched` stands for the values of the writer's branch that no branch of the reader accepts. */
export function lostBranch({ keyword }: Union, branch: SchemaNode, unmatched: SchemaNode, label?: string): Obligation {
  return {
    rules: unionRules,
    schema: derive(unmatched, { not: unmatched }),
    field: keyword,
    culprit: branch,
    detail: constantsOf(branch) || digestOf(branch),
    sends: `send ${label ? `an object where ${label}` : describeSchema(branch)}`,
    expects: "has no branch that accepts it",
    undo: "Keep a branch for it",
  };
}

export function overlap({ holder, keyword, branches }: Union, leaves: readonly SchemaNode[]): Obligation {
  return {
    rules: overlapRules,
    schema: derive(holder, { if: derive(holder, { anyOf: leaves }), ifTrue: derive(holder, { [keyword]: branches }) }),
    field: keyword,
    detail: String(leaves.length),
    extent: () => deepDigestOf(derive(holder, { [keyword]: branches })),
    sends: `send a value that fits two branches of a "oneOf"`,
    expects: "needs it to fit exactly one",
    undo: `Use "anyOf" or keep the branches apart`,
  };
}

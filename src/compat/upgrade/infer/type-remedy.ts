import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import type { Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import {
  ANY_TYPE,
  ARRAY,
  BOOLEAN,
  NULL,
  NUMBER,
  STRING,
  type TypeSet,
  typeNames,
  typeOf,
} from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import type { Upgrade } from "../upgrade.js";
import { dropping, formerSchemas, isMember, type Remedy, refusal, show } from "./answers.js";
import type { Answer } from "./inference.js";
import { itemsOf, kindsOf } from "./reading.js";
import type { Site } from "./site.js";

export function forType(site: Site, upgrade: Upgrade): Remedy {
  const { node, value } = site.stop;
  const [from, to] = [typeof value === "number" ? NUMBER : typeOf(value), kindsOf([node])];
  const [name] = typeNames(from);
  // Where the old version allows any type, the one in this witness is as good as any other.
  const isOneType = formerSchemas(site.path, upgrade).some((each) => each.types !== ANY_TYPE && each.types & from);
  const type = typeNames(typesOf(node));
  const conversions =
    from & to || !isOneType
      ? []
      : conversionsOf(from, node).map(
          ([label, operationsAt]): Answer => ({ label, outcome: "keeps", operations: site.lift(operationsAt) }),
        );
  const reason = "The next version leaves it out instead.";
  const omission: Answer[] =
    value === null && isOneType && isMember(site)
      ? [
          {
            label: "Leave it out where it is null",
            outcome: "loses",
            operations: site.lift((path) => [{ op: "omit", path, value, reason }]),
          },
        ]
      : [];
  return {
    kind: "type",
    path: formatPointer(site.path),
    message: `Old documents may have a value of type ${name} here, and the new version needs ${type.join(" or ") || "none"}.`,
    answers: [
      ...conversions,
      ...omission,
      refusal(
        site,
        "Refuse such values",
        `The next version needs ${type.join(" or ") || "no value"} here.`,
        type.length > 0 ? { type } : false,
      ),
      ...dropping(site),
    ],
  };
}

type Conversion = [label: string, operationsAt: (path: string) => Operation[]];

function conversionsOf(from: TypeSet, node: SchemaNode): Conversion[] {
  const to = kindsOf([node]);
  const reason = "The next version says this in another way.";
  const flags = (yes: JsonValue, no: JsonValue): Conversion => [
    `${show(yes)} becomes true, and ${show(no)} false`,
    (path) => [
      {
        op: "map",
        path,
        values: [
          [yes, true],
          [no, false],
        ],
      },
    ],
  ];
  const [type] = typeNames(from);
  const table: [TypeSet, TypeSet, Conversion][] = [
    [NUMBER, STRING, ["Spell the number as a string", (path) => [{ op: "stringify", path, reason }]]],
    [
      STRING,
      NUMBER,
      ["Read the string as a number, and refuse one that is none", (path) => [{ op: "parse", path, reason }]],
    ],
    [STRING, BOOLEAN, flags("true", "false")],
    [NUMBER, BOOLEAN, flags(1, 0)],
    [
      ARRAY,
      ~ARRAY & ~NULL,
      ["Take the one item, and refuse a list with more or none", (path) => [{ op: "unwrap", path, reason }]],
    ],
    [
      kindsOf(itemsOf([node])) & ~ARRAY & ~NULL,
      ARRAY,
      [
        "Make it a list of one",
        (path) => [{ op: "case", path, when: { type }, operations: [{ op: "wrap", path: "" }], reason }],
      ],
    ],
  ];
  return table.filter(([source, result]) => source & from && result & to).map(([, , conversion]) => conversion);
}

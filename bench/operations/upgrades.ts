// Upgrades, each as operations and as the two functions that people write: with a spread, and field by field.
import type { Operation } from "schemaferry";

interface Upgrade {
  name: string;
  old: object;
  next: object;
  payload: unknown;
  operations: Operation[];
  // biome-ignore lint/suspicious/noExplicitAny: each has a payload of its own.
  functions: Record<"with a spread" | "field by field", (payload: any) => unknown>;
}

const [string, integer] = [{ type: "string" }, { type: "integer" }];
const list = (items: object) => ({ type: "array", items });
const closed = (properties: Record<string, object>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const STATES: Record<string, string> = { open: "OPEN", paid: "PAID" };

export const UPGRADES: Upgrade[] = [
  {
    name: "a message with one rename",
    old: closed({ id: string, title: string, note: string, author: string, votes: integer }),
    next: closed({ id: string, title: string, notes: string, author: string, votes: integer }),
    payload: {
      id: "m-1042",
      title: "Quarterly figures",
      note: "See the appendix for sources",
      author: "ops",
      votes: 3,
    },
    operations: [{ op: "move", from: "/note", to: "/notes" }],
    functions: {
      "with a spread": ({ note, ...rest }) => ({ ...rest, notes: note }),
      "field by field": (old) => ({
        id: old.id,
        title: old.title,
        notes: old.note,
        author: old.author,
        votes: old.votes,
      }),
    },
  },
  {
    name: "an order with six changes",
    old: closed({
      id: string,
      state: { enum: ["open", "paid"] },
      timeout: integer,
      owner: string,
      city: string,
      zip: string,
    }),
    next: closed({
      id: string,
      state: { enum: ["OPEN", "PAID"] },
      timeout: integer,
      owner: list(string),
      address: closed({ city: string, zip: string }),
      priority: string,
    }),
    payload: { id: "o-77", state: "paid", timeout: 30, owner: "billing", city: "Lyon", zip: "69001" },
    operations: [
      { op: "map", path: "/state", values: Object.entries(STATES) },
      { op: "scale", path: "/timeout", by: 1000 },
      { op: "wrap", path: "/owner" },
      { op: "move", from: "/city", to: "/address/city" },
      { op: "move", from: "/zip", to: "/address/zip" },
      { op: "add", path: "/priority", value: "normal" },
    ],
    functions: {
      "with a spread": ({ city, zip, ...rest }) => ({
        ...rest,
        state: STATES[rest.state],
        timeout: rest.timeout * 1000,
        owner: [rest.owner],
        address: { city, zip },
        priority: "normal",
      }),
      "field by field": (old) => ({
        id: old.id,
        state: STATES[old.state],
        timeout: old.timeout * 1000,
        owner: [old.owner],
        address: { city: old.city, zip: old.zip },
        priority: "normal",
      }),
    },
  },
  {
    name: "a report with two changes in each of 50 claims",
    old: closed({ question: string, claims: list(closed({ text: string, note: string, source: string })) }),
    next: closed({ question: string, claims: list(closed({ text: string, notes: string, source: list(string) })) }),
    payload: {
      question: "What changed?",
      claims: Array.from({ length: 50 }, (_, index) => ({
        text: `Claim number ${index}`,
        note: "Checked twice",
        source: `doc-${index}`,
      })),
    },
    operations: [
      { op: "move", from: "/claims/*/note", to: "/claims/*/notes" },
      { op: "wrap", path: "/claims/*/source" },
    ],
    functions: {
      "with a spread": (old) => ({
        ...old,
        claims: old.claims.map(({ note, ...rest }: Record<string, unknown>) => ({
          ...rest,
          notes: note,
          source: [rest.source],
        })),
      }),
      "field by field": (old) => ({
        question: old.question,
        claims: old.claims.map((claim: Record<string, unknown>) => ({
          text: claim.text,
          notes: claim.note,
          source: [claim.source],
        })),
      }),
    },
  },
];

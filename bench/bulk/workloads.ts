import type { Operation } from "schemaferry";
import { orders } from "../boundary/orders.js";
import { reports } from "../boundary/reports.js";
import { tickets } from "./tickets.js";

export const WORKLOADS = [reports, orders, tickets];

/** Each workload's two upgraders, as operations. */
export const OPERATIONS: Record<string, Operation[][]> = {
  reports: [
    [{ op: "move", from: "/claims/*/evidenceIds", to: "/claims/*/sources" }],
    [{ op: "move", from: "/limitations/*", to: "/limitations/*/text" }],
  ],
  orders: [
    [{ op: "move", from: "/lines/*/count", to: "/lines/*/quantity" }],
    [
      { op: "move", from: "/lines/*/price", to: "/lines/*/price/amount" },
      { op: "add", path: "/lines/*/price/currency", value: "EUR" },
    ],
  ],
  tickets: [
    [
      { op: "move", from: "/urgent", to: "/priority" },
      {
        op: "map",
        path: "/priority",
        values: [
          [true, "high"],
          [false, "normal"],
        ],
      },
    ],
    [
      { op: "move", from: "/comments/*/text", to: "/comments/*/body" },
      { op: "move", from: "/comments/*/minutes", to: "/comments/*/seconds" },
      { op: "scale", path: "/comments/*/seconds", by: 60 },
    ],
  ],
};

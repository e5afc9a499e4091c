import { orders } from "../boundary/orders.js";
import { reports } from "../boundary/reports.js";
import { tickets } from "./tickets.js";

export const WORKLOADS = [reports, orders, tickets];

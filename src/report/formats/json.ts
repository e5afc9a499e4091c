import type { Report } from "../../gate/report.js";
import { printableJson } from "../printable.js";

/** Described by `../schemas/report.json`. */
export default function json(report: Report): string {
  return printableJson(report, 2);
}

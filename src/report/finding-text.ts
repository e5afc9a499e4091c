import { type Detail, placeOf, type ShownFinding } from "./finding.js";
import type { Palette } from "./palette.js";
import { printable } from "./printable.js";

const LEVEL_COLOURS = { error: "red", warning: "yellow", note: "cyan" } as const;

/** A finding as a terminal shows it: a heading, the message, and a labelled line for each detail. */
export function findingText(finding: ShownFinding, palette: Palette): string {
  const { label, level, rule, path, location, message, details } = finding;
  const heading = [palette[LEVEL_COLOURS[level]](label), palette.bold(rule), path && printable(path)];
  const place = location ? `      ${palette.dim(printable(placeOf(location)))}` : "";
  const lines = [printable(message), ...details.map((detail) => detailText(detail, palette))];
  return [heading.filter(Boolean).join("  ") + place, ...lines].join("\n  ").replace(/^ +$/gm, "");
}

export function detailText(detail: Detail, palette: Palette): string {
  if ("code" in detail && detail.label + detail.code === "") return "";
  return `${palette.dim(printable(detail.label).padEnd(8))}  ${printable("code" in detail ? detail.code : detail.text)}`;
}

/** The message and the details, for a format that has its own fields for the rule and the place. */
export function findingBody({ path, message, details, change }: ShownFinding): string {
  const subject = [change?.definition, path].filter(Boolean).join(" ");
  const lines = details.map(
    (detail) => `${detail.label && `${detail.label}: `}${"code" in detail ? detail.code : detail.text}`,
  );
  return [subject ? `${subject}: ${message}` : message, ...lines].map(printable).join("\n");
}

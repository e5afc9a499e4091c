import type { Entry } from "./catalogue.js";
import { detailText } from "./finding-text.js";
import type { Palette } from "./palette.js";

export function explanation({ id, summary, explanation, severity, example }: Entry, palette: Palette): string {
  const details = example
    ? [
        { label: "Old", code: JSON.stringify(example.old) },
        { label: "New", code: JSON.stringify(example.new) },
        { label: "Finding", text: `${severity}  ${id}` },
      ]
    : [];
  const paragraphs = [
    `${palette.bold(id)}: ${summary}.`,
    explanation?.replace(/(.{1,100})(?: |$)/g, "$1\n").trimEnd(),
    details.map((detail) => `  ${detailText(detail, palette)}`).join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

export function ruleList(entries: readonly Entry[], palette: Palette): string {
  const width = Math.max(...entries.map(({ id }) => id.length));
  return entries.map(({ id, summary }) => `${palette.bold(id.padEnd(width))}  ${summary}`).join("\n");
}

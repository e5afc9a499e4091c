import { checkStrings } from "./pattern.js";
import { mirrored } from "./rule.js";

export const formatRules = mirrored(
  {
    id: "format-narrowed",
    summary: "A `format` is added, or allows fewer strings",
    explanation:
      "Formats are asserted, so old writers may send strings that the new format rejects. If your readers treat formats as annotations, say so with the `formats` setting.",
  },
  {
    id: "format-widened",
    summary: "A `format` is removed, or allows more strings",
    explanation: "Old readers that assert the old format reject strings outside it.",
  },
  { wide: { type: "string" }, narrow: { type: "string", format: "uuid" } },
);

export const checkFormat = checkStrings("format", formatRules);

import { findString, matchesFormat } from "../../../src/automata/index.js";
import { FORMATS } from "../../../src/schema/formats/index.js";
import { exactly, queryOf } from "../../automata/queries.js";
import { reportCases, suiteCases } from "../suite.js";

/** The suite's optional format cases for strings, through the validator's matcher and through the solver's search. */
export default async function (shared: string): Promise<boolean> {
  const cases = suiteCases(shared, "2020-12", "optional/format")
    .map((item) => ({ ...item, format: (item.schema as { format: string }).format }))
    .filter(({ data, format }) => typeof data === "string" && FORMATS.has(format));
  return reportCases("Formats", cases, ({ data, format, valid }) => {
    if (matchesFormat(format, data as string) !== valid) return valid ? "rejected" : "accepted";
    const search = (negated: boolean) =>
      findString(queryOf([exactly(data as string), { kind: "format", source: format, negated }]), () => {}).status;
    return search(!valid) === "found" && search(valid) === "empty" ? undefined : "the solver differs";
  });
}

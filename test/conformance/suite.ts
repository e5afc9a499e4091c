// The official JSON Schema test suite, as it lies in the shared folder.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { DialectName } from "../../src/schema/options.js";

export const SUITE_FOLDERS: Record<DialectName, string> = {
  "draft-04": "draft4",
  "draft-06": "draft6",
  "draft-07": "draft7",
  "2019-09": "draft2019-09",
  "2020-12": "draft2020-12",
};

export interface SuiteCase {
  name: string;
  schema: unknown;
  data: unknown;
  valid: boolean;
}

interface Group {
  description: string;
  schema: unknown;
  tests: { description: string; data: unknown; valid: boolean }[];
}

/** The cases of one draft: the required ones, or those in a folder such as `optional/format`. */
export function suiteCases(shared: string, dialect: DialectName, within = ""): SuiteCase[] {
  const folder = join(shared, "json-schema-test-suite/tests", SUITE_FOLDERS[dialect], within);
  return readdirSync(folder)
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) =>
      (JSON.parse(readFileSync(join(folder, file), "utf8")) as Group[]).flatMap(({ description, schema, tests }) =>
        tests.map((test) => ({ ...test, schema, name: `${file}: ${description}: ${test.description}` })),
      ),
    );
}

/** `remotes/`, under the URIs by which the cases refer to them. */
export function suiteRemotes(shared: string): Record<string, unknown> {
  const folder = join(shared, "json-schema-test-suite/remotes");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(
    files.map((file) => [
      `http://localhost:1234/${file.replaceAll(sep, "/")}`,
      JSON.parse(readFileSync(join(folder, file), "utf8")),
    ]),
  );
}

/** Prints how many cases pass, and names the others. `faultOf` says what is wrong with a case, if anything. */
export function reportCases<T extends { name: string }>(
  title: string,
  cases: T[],
  faultOf: (item: T) => string | undefined,
): boolean {
  const faults = cases.flatMap((item) => {
    try {
      const fault = faultOf(item);
      return fault === undefined ? [] : `${item.name}: ${fault}`;
    } catch (error) {
      return `${item.name}: threw ${error}`;
    }
  });
  console.log(`${title}: ${cases.length - faults.length} of ${cases.length}`);
  for (const fault of faults) console.log(`  wrong  ${fault}`);
  return cases.length > 0 && faults.length === 0;
}

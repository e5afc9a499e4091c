import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { render, reportQuoting } from "../../report/samples.js";

const CLI = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));

/** SARIF output, for real comparisons and for awkward text in every field, against the standard's schema. */
export default async function (shared: string): Promise<boolean> {
  const ajv = new Ajv({ strict: false });
  addFormats(ajv);
  const validate = ajv.compile(JSON.parse(readFileSync(join(shared, "real/sarif-2.1.0.json"), "utf8")));

  const folder = join(shared, "real/mcp");
  const releases = readdirSync(folder).filter((file) => file.endsWith(".json"));
  const logs = releases.slice(1).map((release, index) => {
    const args = [CLI, "diff", releases[index], release, "--format", "sarif"];
    return JSON.parse(spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 }).stdout);
  });
  for (const text of ["a b/é#?%.json", "/a b\n\u001b\ud800", "c:[{0}](<x>)"]) {
    logs.push(JSON.parse(await render("sarif", reportQuoting(text))));
  }

  const faults = logs.flatMap((log) => (validate(log) ? [] : ajv.errorsText(validate.errors)));
  const results = logs.flatMap((log) => log.runs[0].results).length;
  console.log(`SARIF: ${logs.length - faults.length} of ${logs.length} logs are valid, with ${results} results`);
  for (const fault of faults) console.log(`  ${fault}`);
  return faults.length === 0;
}

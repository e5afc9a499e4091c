import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson } from "../../../src/agent/approval/canonical.js";

/** Anders Rundgren's canonicalization vectors, compared byte for byte. */
export default async function (shared: string): Promise<boolean> {
  const folder = join(shared, "rfc8785");
  const names = readdirSync(join(folder, "input"));
  const wrong = names.filter((name) => {
    const value = JSON.parse(readFileSync(join(folder, "input", name), "utf8"));
    return !Buffer.from(canonicalJson(value)).equals(readFileSync(join(folder, "output", name)));
  });
  console.log(`RFC 8785: ${names.length - wrong.length} of ${names.length} vectors`);
  for (const name of wrong) console.log(`  wrong: ${name}`);
  return names.length > 0 && wrong.length === 0;
}

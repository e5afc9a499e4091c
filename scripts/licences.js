import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that one of these bundled files belongs to. */
export function licenceNotices(files) {
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = new Set(folders.toSorted().map(noticeOf));
  return [...notices].join(`\n${"-".repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} has no licence file to ship: list it under "dependencies"`);
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}

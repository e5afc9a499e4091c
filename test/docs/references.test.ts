import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { PAGES } from "./pages.js";

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");

test.each(["", "/compat", "/testing", "/agent"])("the API page lists what schemaferry%s exports", async (entry) => {
  const [, section] = read("docs/api.md").split(`\n## schemaferry${entry}\n`);
  const [table] = /^\| Export (?:.+\n)+/m.exec(section);
  const listed = [...table.matchAll(/^\| `(\w+)/gm)].map(([, name]) => name);
  const exported = Object.keys(await import(join(ROOT, "dist", `${entry || "index"}.js`)));
  expect(listed.sort()).toEqual(exported.sort());
});

const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("links between pages lead somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, "")
        .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link.slice(2, -1)}`),
  );
  expect(broken).toEqual([]);
});

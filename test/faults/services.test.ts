import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { ROOT } from "../support/cli.js";

test("the GitLab job takes the target branch as its base in a merged-results pipeline", () => {
  const pages = readdirSync(join(ROOT, "docs")).map((name) => readFileSync(join(ROOT, "docs", name), "utf8"));
  const [, base] = /--against ("[^"]*CI_MERGE_REQUEST[^"]*")/.exec(pages.join("\n"));
  const baseIn = (target) => {
    const env = { CI_MERGE_REQUEST_DIFF_BASE_SHA: "fork", CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target };
    return execFileSync("/bin/sh", ["-c", `echo ${base}`], { env, encoding: "utf8" }).trim();
  };
  expect([baseIn("tip"), baseIn("")]).toEqual(["tip", "fork"]);
});

test("an empty tools/list result of MCP 2026-07-28 is a list of tools", () => {
  const listOf = (...tools) => ({ resultType: "complete", tools, ttlMs: 0, cacheScope: "public" });
  const { changes } = compare(listOf({ name: "find", inputSchema: { type: "object" } }), listOf());
  expect(changes.map(({ rule }) => rule)).toEqual(["tool-removed"]);
});

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";

test("generated types reach upgraders and results", () => {
  const args = ["node_modules/typescript/bin/tsc", "--project", "test/runtime/typing"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});

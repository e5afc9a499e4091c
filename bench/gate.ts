import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Bench, CLI } from "./harness/bench.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PEER = join(ROOT, "node_modules/.bin/json-schema-diff-validator");
const NODE = { "node -e 0": { args: ["-e", "0"] } };

/** About 3 KB, with a nested list, and one part that is either its own or shared with all the others. */
function schemaNumbered(index: number, states: string[], isShared: boolean): object {
  const fields = Array.from({ length: 20 }, (_, field) => [
    `field${index}_${field}`,
    { description: `Field ${field} of record ${index}`, type: field % 3 ? "string" : "integer" },
  ]);
  const line = { type: "object", properties: { sku: { type: "string", minLength: 1 } }, required: ["sku"] };
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: `https://example.com/schemas/team${index % 20}/record${index}.json`,
    type: "object",
    properties: {
      ...Object.fromEntries(fields),
      state: { enum: states },
      lines: { type: "array", items: { $ref: isShared ? "../line.json" : "#/$defs/Line" } },
    },
    required: ["state"],
    additionalProperties: false,
    ...(!isShared && { $defs: { Line: line } }),
  };
}

function write(path: string, value: object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value, null, 2));
}

function commit(folder: string): void {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], { cwd: folder });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Add schemas");
}

/** Schemas with one file name and no id, much alike, all of which have gained a value since the commit. */
function editedFolder(folder: string, count: number, isMoved: boolean): string {
  const writeSchemas = (states: string[]): void => {
    for (let index = 0; index < count; index++) {
      const properties = { id: { type: "string" }, state: { enum: states }, [`field${index}`]: { type: "integer" } };
      write(join(folder, `schemas/old/record${index}/schema.json`), { type: "object", properties, required: ["id"] });
    }
  };
  writeSchemas(["new", "paid"]);
  commit(folder);
  writeSchemas(["new", "paid", "sent"]);
  if (isMoved) renameSync(join(folder, "schemas/old"), join(folder, "schemas/new"));
  return folder;
}

/** A repository of `count` schemas, five of which have lost an enum value since its commit. */
function repository(folder: string, count: number, isShared: boolean): string {
  const writeSchemas = (amount: number, states: string[]): void => {
    for (let index = 0; index < amount; index++) {
      write(join(folder, `schemas/team${index % 20}/record${index}.json`), schemaNumbered(index, states, isShared));
    }
  };
  writeSchemas(count, ["new", "paid"]);
  if (isShared) write(join(folder, "schemas/line.json"), { type: "object", required: ["sku"] });
  commit(folder);
  writeSchemas(5, ["new"]);
  return folder;
}

export default async function (bench: Bench): Promise<void> {
  const cwd = bench.scratch();
  write(join(cwd, "old.json"), schemaNumbered(0, ["new", "paid"], false));
  write(join(cwd, "new.json"), schemaNumbered(0, ["new"], false));
  await bench.processes("diff of two small files", {
    ...NODE,
    schemaferry: { args: [CLI, "diff", "old.json", "new.json"], cwd, status: 1 },
    "json-schema-diff-validator": { args: [PEER, "old.json", "new.json"], cwd, status: 1 },
  });

  const against = (count: number, isShared: boolean) => ({
    args: [CLI, "check", "schemas", "--against", "main"],
    cwd: repository(bench.scratch(), count, isShared),
    status: 1,
  });
  await bench.processes("check --against, with 5 schemas changed", {
    "500 schemas": against(500, false),
    "500 schemas that refer to a shared file": against(500, true),
    ...(!bench.quick && { "5,000 schemas": against(5000, false) }),
  });

  const amount = bench.quick ? 300 : 3000;
  const edited = (isMoved: boolean) => ({
    args: [CLI, "check", "schemas", "--against", "main"],
    cwd: editedFolder(bench.scratch(), amount, isMoved),
  });
  await bench.processes(
    `check --against, with ${amount.toLocaleString("en")} edited files that are all named schema.json`,
    { "in place": edited(false), "in a folder that moved": edited(true) },
    { rounds: 2 },
  );

  const real = join(bench.shared, "real");
  await bench.processes("Real inputs", {
    "check on this repository": { args: [CLI, "check"], cwd: ROOT },
    "diff of the last two MCP releases": {
      args: [CLI, "diff", join(real, "mcp/2025-11-25.json"), join(real, "mcp/2026-07-28.json")],
      cwd,
      status: 1,
    },
    "check on the Iglu tree": { args: [CLI, "check", join(real, "iglu"), "--dialect", "draft-04"], cwd, status: 1 },
  });
}

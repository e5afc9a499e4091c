import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const text = { type: "string" };
export const V1 = { type: "object", properties: { title: text, tags: { type: "array" } }, required: ["title"] };
export const V2 = { type: "object", properties: { name: text, tags: { type: "array" } }, required: ["name"] };

/** A project whose upgrader renames `title`, and misbehaves on some titles. */
export const PROJECT = {
  "schemas/note/1.0.0.json": V1,
  "schemas/note/2.0.0.json": V2,
  "migrations/note.ts": `
    import { isMainThread } from "node:worker_threads";
    import { defineContract } from "schemaferry";
    import v1 from "../schemas/note/1.0.0.json";
    import v2 from "../schemas/note/2.0.0.json";

    function upgrade({ title, tags }: { title: string; tags?: unknown[] }) {
      if (title === "throw") throw new TypeError("no such title");
      const asks = (act: string) => title === act || (!isMainThread && title.startsWith(act + " in a thread"));
      if (asks("log")) console.log("upgrading");
      if (asks("die")) process.exit(0);
      if (title === "nul" || title === "half") return { name: String.fromCharCode(title === "nul" ? 0 : 0xd83d) };
      return { name: title, tags };
    }

    export default defineContract({
      type: "note",
      normalized: v2,
      versions: { "1.0.0": { schema: v1, upgrade }, "2.0.0": { schema: v2 } },
    });
  `,
};

export const old = (title: string) => JSON.stringify({ type: "note", schemaVersion: "1.0.0", payload: { title } });
export const current = (name: string) => JSON.stringify({ type: "note", schemaVersion: "2.0.0", payload: { name } });
export const lines = (...records: string[]) => records.map((record) => `${record}\n`).join("");
export const visibleFiles = (folder: string) =>
  readdirSync(folder).filter((name) => !/^(?:schemas|migrations)$/.test(name));

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
/** Runs a script in which `"$@"` is the built command. */
export const shell = (project: { root: string }, script: string) =>
  spawnSync("bash", ["-c", script, "bash", process.execPath, CLI], { cwd: project.root, encoding: "utf8" });

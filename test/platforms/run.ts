// Runs the example service in workerd, as it is and compiled, and the runtime in workerd, Deno and Bun. Each must answer
// as Node does. The three are installed from their makers' packages into a temporary folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { build } from "esbuild";
import { createService } from "../../examples/http-service/server.js";
import { CLI, ROOT } from "../support/cli.js";

const folder = mkdtempSync(join(tmpdir(), "schemaferry-platforms-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const tool = (name: string): string => join(folder, "node_modules/.bin", name);
const run = (file: string, args: string[], cwd = folder): string =>
  execFileSync(file, args, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, DENO_DIR: join(folder, "deno"), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" },
  }).trim();

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", ["install", "--no-audit", "--no-fund", "workerd", "deno", "bun"]);
symlinkSync(ROOT, join(folder, "node_modules/schemaferry"));
for (const name of ["workerd", "deno", "bun"]) console.log(name, run(tool(name), ["--version"]).split("\n")[0]);

/** Serves a module in workerd, on a free port of this machine, while `use` runs. */
async function inWorkerd<Result>(source: string, conditions: string[], use: (origin: string) => Promise<Result>) {
  const stdin = { contents: source, resolveDir: folder };
  const options = { bundle: true, format: "esm", platform: "neutral", mainFields: ["module", "main"] } as const;
  await build({
    ...options,
    mainFields: [...options.mainFields],
    stdin,
    conditions,
    outfile: join(folder, "worker.js"),
    logLevel: "error",
  });
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "main", worker = (modules = [(name = "worker", esModule = embed "worker.js")], compatibilityDate = "2025-01-01"))],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const args = ["serve", "config.capnp", "--control-fd=3"];
  const child = spawn(tool("workerd"), args, { cwd: folder, stdio: ["ignore", "inherit", "inherit", "pipe"] });
  try {
    const exited = once(child, "exit").then(() => assert.fail("workerd stopped"));
    const [event] = await Promise.race([once(child.stdio[3] as Readable, "data"), exited]);
    return await use(`http://127.0.0.1:${JSON.parse(String(event)).port}`);
  } finally {
    child.kill("SIGKILL");
  }
}

async function conversation(origin: string): Promise<string[]> {
  const claims = [{ text: "It rained", evidenceIds: ["e1"], confidence: "high" }];
  const report = (schemaVersion: string, limitation: unknown): string =>
    JSON.stringify({
      type: "research-report",
      schemaVersion,
      payload: { question: "Why?", claims, limitations: [limitation] },
    });
  const rated = { text: "One site", severity: "major" };
  const bodies = [report("1.0.0", "One site"), report("2.0.0", rated), report("1.0.0", rated), report("3.0.0", rated)];
  const calls: [string, RequestInit?][] = [
    ...[...bodies, '{"a":1,"a":2}', Uint8Array.of(34, 255, 34), " ".repeat(2 ** 21)].map(
      (body): [string, RequestInit] => ["/reports", { method: "POST", body }],
    ),
    ...["1?version=1.1.0", "1?version=2.0.0", "2?version=1.1.0"].map((path): [string] => [`/reports/${path}`]),
  ];
  const answers: string[] = [];
  for (const [path, init] of calls) {
    const response = await fetch(origin + path, init);
    answers.push(`${response.status} ${await response.text()}`);
  }
  return answers;
}

function same(title: string, actual: unknown, expected: unknown): void {
  assert.deepEqual(actual, expected, title);
  console.log(`${title}: the same answers as on Node`);
}

const server = createService().listen(0, "127.0.0.1");
await once(server, "listening");
const onNode = await conversation(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
server.close();
assert.equal(onNode.map((answer) => answer.slice(0, 3)).join(" "), "201 201 400 400 400 400 413 200 200 406");

const example = (file: string): string => JSON.stringify(join(ROOT, "examples/http-service", file));
same(
  "The service in workerd",
  await inWorkerd(`export { default } from ${example("worker.ts")};`, ["workerd"], conversation),
  onNode,
);
run(process.execPath, [CLI, "compile", "--out", join(folder, "registry.mjs")], ROOT);
const compiled = `import { contracts, createRegistry } from "./registry.mjs";
  import { createHandler, LIMITS } from ${example("service.ts")};
  const reports = contracts.filter(({ type }) => type === "research-report");
  export default { fetch: createHandler(createRegistry(reports, { limits: LIMITS })) };`;
same("The compiled service in workerd", await inWorkerd(compiled, ["workerd"], conversation), onNode);

mkdirSync(join(folder, "app"));
cpSync(new URL("answers.js", import.meta.url), join(folder, "app/answers.js"));
writeFileSync(join(folder, "app/main.js"), 'import { answers } from "./answers.js"; console.log(answers());');
const expected = run(process.execPath, ["app/main.js"]);
assert.deepEqual(JSON.parse(expected).after, JSON.parse(expected).before);
const worker = 'import { answers } from "./app/answers.js"; export default { fetch: () => new Response(answers()) };';
const text = async (origin: string): Promise<string> => (await fetch(origin)).text();
same(
  "The runtime with generated code forbidden",
  run(process.execPath, ["--disallow-code-generation-from-strings", "app/main.js"]),
  expected,
);
same("The runtime's build for workers in workerd", await inWorkerd(worker, ["workerd"], text), expected);
same("The runtime's usual build in workerd", await inWorkerd(worker, [], text), expected);
same("The runtime in Deno", run(tool("deno"), ["run", "--node-modules-dir=manual", "app/main.js"]), expected);
same("The runtime in Bun", run(tool("bun"), ["--no-install", "app/main.js"]), expected);

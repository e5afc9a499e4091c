import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

/** A folder imports only from those before it. */
const LAYERS =
  "collections json schema automata view validate operations runtime agent solver compat testing workspace compile bulk gate release report cli".split(
    " ",
  );

const FOLDERS = readdirSync(join(ROOT, "src"));

const read = (file: string) => readFileSync(join(ROOT, file), "utf8");
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, match]) => match);

test("every folder has a place among the layers", () => {
  expect([...LAYERS, "index.ts"]).toEqual(expect.arrayContaining(FOLDERS));
});

/** Each import between two files of src/, of types too, as the steps of their paths. */
const IMPORTS = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    matches(read(join("src", file)), /(?:^(?:import|export|\}) .*from |\bimport\()"(\.[^"]*)\.js"/gm).map((specifier) =>
      [file, `${join(dirname(file), specifier)}.ts`].map((path) => path.split(sep)),
    ),
  );

test("a folder imports only from the layers before it", () => {
  const upward = IMPORTS.filter(([from, to]) => from.length > 1 && LAYERS.indexOf(to[0]) > LAYERS.indexOf(from[0]));
  expect(upward.map((pair) => pair.map((steps) => steps.join("/")).join(" imports "))).toEqual([]);
});

test("the files and subfolders of a folder never import each other in a circle", () => {
  const edges = new Map<string, Set<string>>();
  for (const [from, to] of IMPORTS) {
    const depth = from.findIndex((step, index) => step !== to[index]) + 1;
    const [a, b] = [from, to].map((steps) => steps.slice(0, depth).join("/"));
    edges.set(a, (edges.get(a) ?? new Set()).add(b));
  }
  const circular = [...edges.keys()].filter((start) => {
    const reached = new Set(edges.get(start));
    for (const each of reached) for (const next of edges.get(each) ?? []) reached.add(next);
    return reached.has(start);
  });
  expect(circular).toEqual([]);
});

/** The folders of src/ and the packages whose code is loaded as soon as a file of dist/ is. */
function loadedBy(entry: string): string[] {
  const outputs = JSON.parse(read("dist/outputs.json"));
  const chunks = new Set([`dist/${entry}`]);
  const loaded = new Set<string>();
  for (const chunk of chunks) {
    const { imports, inputs } = outputs[chunk];
    for (const { path, external } of imports.filter(({ kind }) => kind === "import-statement")) {
      if (external) loaded.add(path.split("/")[0]);
      else chunks.add(path);
    }
    for (const [source, { bytesInOutput }] of Object.entries(inputs)) {
      if (bytesInOutput > 0 && !source.endsWith(".json")) loaded.add(source.split("/")[1]);
    }
  }
  return [...loaded];
}

const TOOLING = ["workspace", "bulk", "gate", "release", "report", "cli", "yargs", "esbuild", "js-yaml", "yaml"];

test.each([
  { entry: "index.js", needs: "runtime", never: [...TOOLING, "agent", "solver", "compat", "testing", "fast-check"] },
  { entry: "agent.js", needs: "agent", never: [...TOOLING, "solver", "compat", "testing", "fast-check"] },
  { entry: "compat.js", needs: "solver", never: [...TOOLING, "ajv", "agent", "testing", "fast-check"] },
  { entry: "testing.js", needs: "fast-check", never: TOOLING },
  { entry: "cli.js", needs: "cli", never: ["yargs", "schema", "solver", "gate", "bulk"] },
  {
    entry: "diff.command.js",
    needs: "report",
    never: ["ajv", "fast-check", "esbuild", "js-yaml", "yaml", "yargs", "testing"],
  },
])("$entry loads only what it needs", ({ entry, needs, never }) => {
  const loaded = loadedBy(entry);
  expect(loaded).toContain(needs);
  expect(loaded.filter((name) => never.includes(name))).toEqual([]);
});

// Bundles src/ into dist/. Packages under `dependencies` stay external; any other package is bundled, with its
// licence. Every entry is in dist/ itself, so `new URL("./name.worker.js", import.meta.url)` holds in any chunk.
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { licenceNotices } from "./licences.js";
import { splitIntoParts } from "./parts.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

const libraries = Object.values(manifest.exports)
  .filter((target) => target.types)
  .map((target) => ({
    in: target.types.replace("./dist/types/", "src/").replace(".d.ts", ".ts"),
    out: basename(target.default, ".js"),
  }));
const commands = readdirSync("src/cli/commands").map((file) => ({
  in: join("src/cli/commands", file),
  out: `${basename(file, ".ts")}.command`,
}));
const workers = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => ({ in: join("src", file), out: basename(file, ".ts") }));

/** Inlines packages' JSON files as strings: Node would load each as a module, and scans an object literal slowly. */
const inlineJson = {
  name: "inline-json",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.].*\.json$/ }, ({ path }) => ({ path: fileURLToPath(import.meta.resolve(path)) }));
    onLoad({ filter: /node_modules.*\.json$/ }, ({ path }) => {
      const compact = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      return { contents: `module.exports = JSON.parse(${JSON.stringify(compact)});`, loader: "js" };
    });
  },
};

/** An `import` of one of Node's modules reads all its exports, and so loads streams, Web Crypto and more for nothing. */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin", sideEffects: false }));
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => {
      const exports = Object.keys(process.getBuiltinModule(path)).map(
        (name) => `export const ${name} = /* @__PURE__ */ (() => builtin.${name})();`,
      );
      const loading = `const builtin = process.getBuiltinModule("${path}"); export default builtin;`;
      return { contents: [loading, ...exports].join("\n") };
    });
  },
};

/** Large packages that many runs never call. Each gets a file of its own, and stand-ins that load it on first use. */
const BABEL = { in: "@babel/parser", out: "babel-parser", functions: ["parse"] };
const REGEXPP = { in: "@eslint-community/regexpp", out: "regexpp", classes: ["RegExpParser", "RegExpValidator"] };
const AJV = { in: "ajv", out: "ajv", functions: ["_", "not", "or"], classes: ["Ajv", "Name"] };
const SEMVER = { in: "semver/classes/range.js", out: "semver-range", isClass: true };

const onFirstUse = ({ in: name, out, functions = [], classes = [], isClass }) => ({
  name: `lazy-${out}`,
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^${name}$`) }, ({ path }) => ({ path, namespace: out, sideEffects: false }));
    onLoad({ filter: /./, namespace: out }, () => ({
      contents: [
        `import { createRequire } from "node:module";`,
        `let loaded; const load = () => (loaded ??= createRequire(import.meta.url)("./${out}.cjs"));`,
        ...functions.map((key) => `export const ${key} = (...given) => load().${key}(...given);`),
        ...classes.map((key) => `export function ${key}(...given) { return new (load().${key})(...given); }`),
        isClass ? "export default function (...given) { return new (load())(...given); }" : "",
      ].join("\n"),
    }));
  },
});

/** The parts of `diff` that load on first use, by the paths of their sources. */
const DIFF_PARTS = {
  "diff.apis.cjs": /^src\/compat\/inputs\/(?:api\/(?!messages|integer-pattern)|openapi\/)/,
  "diff.asyncapi.cjs": /^src\/compat\/inputs\/(?:asyncapi|api)\//,
  "diff.tools.cjs": /^src\/compat\/inputs\/(?:tools\/|task)/,
  "diff.meta-schemas.cjs": /^src\/schema\/meta-schemas|^node_modules\/ajv/,
  "diff.idna.cjs": /^src\/schema\/formats\/idna|^node_modules\/punycode/,
  "diff.unevaluated.cjs": /^src\/schema\/unevaluated\//,
  "diff.automata.cjs": /^src\/(?:automata\/(?!find|format-matcher|query|limit|memo|matcher)|schema\/patterns\/)/,
  "diff.yaml.cjs": /^src\/schema\/text\/yaml/,
  "diff.models.cjs": /^src\/(?:compat\/models\/|workspace\/(?:source\/|migrations\/(?!model-argument)))/,
  "diff.formats.cjs": /^src\/report\/(?:formats\/(?!text|json)|markdown-text|catalogue)/,
};

/**
 * Points the `import()` of the help to its file, and makes the others static. Within one file, esbuild would wrap all
 * that they lead to in functions, which V8 then reads twice.
 */
const oneFile = {
  name: "one-file",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\.standalone\.js$/ }, () => ({ external: true }));
    onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, ({ path }) => {
      const hoisted = [];
      const source = readFileSync(path, "utf8").replace(/\bimport\("(\.[^"]*)\.js"\)/g, (_call, stem) => {
        if (stem === "./help") return `import("./help.standalone.js")`;
        const name = `hoisted${hoisted.length}`;
        hoisted.push(`import * as ${name} from "${stem}.js";`);
        return `Promise.resolve(${name})`;
      });
      return { contents: [source, ...hoisted].join("\n"), loader: "ts" };
    });
  },
};

const browserTiers = {
  name: "browser-tiers",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/tiers\.js$/ }, () => ({ path: resolve("src/runtime/tiers.browser.ts") }));
  },
};

const bundle = (entryPoints, options) =>
  build({
    entryPoints,
    absWorkingDir: process.cwd(),
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(manifest.dependencies),
    plugins: [inlineJson],
    metafile: true,
    write: false,
    ...options,
  });

const entries = [...libraries, ...commands, ...workers];
// Shared code is split into dozens of chunks, and loading them takes longer than a small `diff` does. `diff` runs none
// of the user's code, so it need share no state with the libraries, and is one small file with a copy of its own.
const isStandalone = ({ out }) => out === "diff.command";
// Loading those chunks, and Ajv's sixty files, takes as long as migrating 3,000 records. So the commands for stored
// artifacts have a copy of their own too, and hand it to the migrations: see bulk/job.ts.
const isBulk = ({ out }) => ["migrate.command", "replay.command", "batch.worker"].includes(out);
const quickToLoad = (...inside) => ({
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  external: Object.keys(manifest.dependencies).filter(
    (name) => !["@eslint-community/regexpp", ...inside].includes(name),
  ),
});
// V8 builds the set of each `\p{…}` in a literal as it reads the file, whether or not that code runs.
const supported = { "regexp-unicode-property-escapes": false };
const standalone = (entry, options) =>
  bundle([entry], {
    ...quickToLoad(),
    splitting: false,
    // With no import or export, publint would take the file for CommonJS.
    footer: { js: "export {};" },
    supported,
    plugins: [inlineJson, lazyBuiltins, onFirstUse(BABEL), onFirstUse(REGEXPP), oneFile],
    ...options,
  });

async function diffInParts() {
  const whole = await standalone(entries.find(isStandalone), {
    minifyWhitespace: false,
    minifySyntax: false,
    lineLimit: 0,
    footer: {},
  });
  // Top-level names stay as they are, for stack traces and since cli/faults.ts knows `InputError` by its name.
  const minify = async (code) => (await transform(code, { minify: true, lineLimit: 200, supported })).code;
  const files = await splitIntoParts(whole.outputFiles[0].text, "diff.command.js", DIFF_PARTS, minify);
  return {
    ...whole,
    outputFiles: Object.entries(files).map(([file, text]) => ({ path: resolve("dist", file), text })),
  };
}

// `compile` bundles these into its modules. Code that they share gets chunks of its own, so each brings no more than it needs.
const helpers = readdirSync("src/compile/helpers").map((file) => join("src/compile/helpers", file));
const builds = await Promise.all([
  standalone({ in: "src/cli/main.ts", out: "cli" }),
  standalone({ in: "src/cli/help.ts", out: "help.standalone" }),
  diffInParts(),
  bundle(
    [BABEL, REGEXPP, AJV, SEMVER].map((each) => ({ in: each.in, out: each.out })),
    {
      ...quickToLoad("ajv", "semver"),
      format: "cjs",
      splitting: false,
      outExtension: { ".js": ".cjs" },
    },
  ),
  bundle([...entries.filter(isBulk), { in: "src/index.ts", out: "index.bulk" }], {
    ...quickToLoad(),
    supported,
    plugins: [inlineJson, lazyBuiltins, ...[AJV, SEMVER, REGEXPP].map(onFirstUse), oneFile],
    define: { BULK_LIBRARY: '"./index.bulk.js"' },
    chunkNames: "bulk-[name]-[hash]",
  }),
  bundle(
    entries.filter((entry) => !isStandalone(entry) && !isBulk(entry)),
    { plugins: [inlineJson, onFirstUse(BABEL)] },
  ),
  bundle([{ in: "src/index.ts", out: "index.browser" }], { plugins: [inlineJson, browserTiers] }),
  bundle(helpers, { outdir: "dist/helpers", platform: "neutral", mainFields: ["module", "main"] }),
]);

/** Writes by renaming, so that a command that is running never reads half a file. */
function replaceFile(path, text) {
  const temporary = `${path}.${process.pid}`;
  writeFileSync(temporary, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(temporary, path);
}

mkdirSync("dist/helpers", { recursive: true });
const outputFiles = builds.flatMap((result) => result.outputFiles);
const isChunk = ({ path }) => /-[A-Z0-9]{8}\.js$/.test(path);
for (const { path, text } of outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a))) replaceFile(path, text);
replaceFile(
  "dist/THIRD-PARTY-LICENSES.txt",
  licenceNotices(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

// Which sources each output holds, and what it imports. It is not published.
replaceFile("dist/outputs.json", JSON.stringify(Object.assign({}, ...builds.map(({ metafile }) => metafile.outputs))));

// The JSON Schemas of our own formats, which users reach as `schemaferry/schemas/NAME.json`.
for (const folder of ["src/agent/schemas", "src/report/schemas"]) {
  cpSync(folder, "dist/schemas", { recursive: true, filter: (path) => path === folder || path.endsWith(".json") });
}

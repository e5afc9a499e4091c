import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";
import { displayName, isWithin } from "../workspace/files/disk.js";
import { runEsbuild } from "../workspace/migrations/compile.js";

/** The build keeps this folder beside the file that this code ends up in. */
const HELPERS = fileURLToPath(new URL("helpers", import.meta.url));
const OWN_CODE = fileURLToPath(new URL("..", import.meta.url));

/**
 * One ES module of `entry`, the migrations that it imports from `root`, and `engine` in place of `schemaferry`. The
 * text holds no path, so it is the same on every machine.
 */
export async function bundle(entry: string, engine: string, root: string): Promise<string> {
  const { outputFiles } = await runEsbuild({
    stdin: { contents: entry, resolveDir: root },
    bundle: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*"],
    target: "es2022",
    minify: true,
    plugins: [withEngine(engine), packagesByName, noOwnLocation],
  });
  return outputFiles[0]?.text as string;
}

const withEngine = (engine: string): Plugin => ({
  name: "engine",
  setup(build) {
    build.onResolve({ filter: /^schemaferry$/ }, ({ path }) => ({ path, namespace: "engine" }));
    build.onLoad({ filter: /./, namespace: "engine" }, () => ({ contents: engine, resolveDir: HELPERS }));
  },
});

/** The packages that a migration imports, such as its models' library, stay imports. The helpers' own are bundled. */
const packagesByName: Plugin = {
  name: "packages-by-name",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData === packagesByName || kind === "require-call" || isWithin(OWN_CODE, importer)) return undefined;
      if (path.startsWith("schemaferry/")) {
        return path.endsWith(".json") ? { path: createRequire(import.meta.url).resolve(path) } : { external: true };
      }
      const found = await build.resolve(path, { kind, resolveDir, importer, pluginData: packagesByName });
      return /[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path) ? { external: true } : undefined;
    });
  },
};

/** In the compiled module, a migration's own location would be another, and its files may be absent. */
const noOwnLocation: Plugin = {
  name: "no-own-location",
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, ({ path }) => {
      const [use] =
        /\bimport\.meta\.(?:url|dirname|filename)|\b__(?:dir|file)name/.exec(readFileSync(path, "utf8")) ?? [];
      const text = `${displayName(path)} uses ${use}, so it cannot be compiled. Import its schemas, rather than read them.`;
      return use === undefined ? undefined : { errors: [{ text }] };
    });
  },
};

import { expect, test } from "vitest";
import { copyOf } from "../../src/release/model/copy.js";
import { createProject } from "../support/cli.js";

const copy = async (files) =>
  Object.fromEntries(await copyOf({ path: createProject(files).path("models.ts"), name: "Order" }, "// Copy"));

test("a copy holds what the model uses, through barrels, aliases and types, and nothing else", async () => {
  const files = await copy({
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./lib/*"] } } },
    "models.ts": `\uFEFFimport { z, unused } from "zod";
import { serve } from "./server.js";
import { MOST, type Check } from "@/index";
import states from "./states.json" with { type: "json" };

const other = serve(unused);
/** Within the limit. */
const fits: Check = (count) => count < MOST;
const Model = z.object({ other: z.enum(states) }).refine(fits);
console.log(Model.other);
export { Model as Order, other };
`,
    "states.json": '["new"]',
    "server.ts": "export const serve = 1;",
    "lib/index.ts": 'export * from "./models";\nexport { LIMIT as MOST, LEAST } from "./models";',
    "lib/models.ts":
      "export const LIMIT = 5;\nexport const LEAST = 1;\nexport type Check = (count: number) => boolean;",
  });
  expect(files).toEqual({
    "models.ts": `// Copy
import { z } from "zod";
import { MOST, type Check } from "./index.js";
import states from "./states.json" with { type: "json" };

/** Within the limit. */
const fits: Check = (count) => count < MOST;

const Model = z.object({ other: z.enum(states) }).refine(fits);
export { Model as Order };
`,
    "states.json": '["new"]',
    "index.ts": '// Copy\nexport * from "./models-2";\nexport { LIMIT as MOST } from "./models-2";\n',
    "models-2.ts": "// Copy\nexport const LIMIT = 5;\n\nexport type Check = (count: number) => boolean;\n",
  });
});

test.each([
  ["let most = 1; export const raise = () => most++; export const Order = () => most;", "it reads most"],
  ["const seen = new Set([1]); export const see = (it) => seen.add(it); export const Order = seen;", "it reads seen"],
  ["export const Order = import.meta.url;", "it uses import.meta"],
])("%s is not copied", async (source, reason) => {
  await expect(copy({ "models.ts": source })).rejects.toThrow(reason);
});

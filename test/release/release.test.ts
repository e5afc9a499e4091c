import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { init } from "../../src/release/init.js";
import { release } from "../../src/release/release.js";
import { loadMigrations } from "../../src/workspace/migrations/load.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { enterProject, object, order } from "../gate/support.js";

const start = (sources = [], more = {}, options = {}) =>
  init(openProject(options), { sources, version: "1.0.0", ...more });
const releaseOrder = (more = {}) => release(openProject(), { type: "order", ...more });

describe("init", () => {
  test("starts a type whose first release brings its contract", async () => {
    const project = enterProject();
    await start(["order"]);
    expect((await project.check()).status).toBe("pass");
    await releaseOrder();
    expect(JSON.parse(project.read("schemas/order/1.0.0.json")).$id).toMatch(/order\/1\.0\.0\.json$/);
    expect(await project.check()).toMatchObject({ status: "pass", counts: { contracts: 1 }, problems: [] });
  });

  test("adopts a history with understated breaks, and still gates new ones", async () => {
    const custom = (schema) => ({ ...schema, $schema: "https://a.example/meta" });
    const project = enterProject({
      "old/acme/order/1-0-0": custom(order()),
      "old/acme/order/1-0-1": custom(order(["new"])),
    });
    await start(["old"], {}, { dialect: "draft-07" });
    expect((await project.check()).status).toBe("pass");
    project.write({ "schemas/acme.order/1-0-2.json": order(["sent"]) });
    expect((await start()).report.status).toBe("fail");
  });

  test.each([
    [{ type: "module" }, true],
    [{ type: "commonjs" }, false],
    [{}, false],
  ])("imports schemas as TypeScript demands in the package %j", async (manifest, hasAttribute) => {
    const project = enterProject({
      "package.json": manifest,
      "old/order/1.json": order(),
      "old/order/2.json": order(),
    });
    await start(["old"]);
    const imports = project.read("migrations/order.ts").match(/^import .*\.json".*/gm);
    expect(imports.map((line) => line.includes(" with "))).toEqual(Array(3).fill(hasAttribute));
  });

  test("leaves a passing check where the originals lie deeper in schemas/, and names what it accepted", async () => {
    const project = enterProject({
      "schemas/acme/order/1-0-0": order(),
      "schemas/acme/order/1-0-1": order(["new"]),
    });
    const { lines } = await start();
    expect(lines.join("\n")).toContain("the number of schemas/acme.order/1-0-1.json understates");
    expect(lines.at(-1)).toContain("schemaferry init acme.order --contract");
    expect(await project.check()).toMatchObject({ status: "pass", problems: [] });
  });

  test("counts its steps where they are many", async () => {
    enterProject(Object.fromEntries(Array.from({ length: 11 }, (_, index) => [`old/order/${index}.json`, order()])));
    const { lines } = await start(["old"], { contract: false });
    expect(lines).toEqual(["Wrote 11 files", "Froze 11 versions", expect.stringMatching(/^The check passes/)]);
  });

  test("adopts one definition", async () => {
    const project = enterProject({
      "all.json": { $defs: { A: { items: { $ref: "#/$defs/B" } }, B: { type: "null" }, C: true } },
    });
    await expect(start(["all.json#/$defs/D"])).rejects.toThrow(/^all.json:1:1: all.json has nothing at/);
    await start(["all.json#/definitions/A"]);
    expect(Object.keys(JSON.parse(project.read("schemas/A/1.0.0.json")).$defs)).toEqual(["A", "B"]);
  });

  test("overwrites nothing", async () => {
    const project = enterProject({
      "order.json": order(),
      "schemas/order/1.0.0.json": "{}",
      ".gitattributes": "* text\n",
    });
    await expect(start(["order.json"])).rejects.toThrow("exists and differs");
    await start([], { contract: false });
    expect([project.read("schemas/order/1.0.0.json"), project.read(".gitattributes")]).toEqual(["{}", "* text\n"]);
  });
});

describe("release", () => {
  test("leaves the contract alone where a number given by hand understates the change", async () => {
    const project = enterProject({ "order.json": order() });
    await start(["order.json"]);
    const before = project.read("migrations/order.ts");
    project.write({ "schemas/order/1.1.0.json": order(["new"]) });
    expect((await releaseOrder()).report.status).toBe("fail");
    expect(project.read("migrations/order.ts")).toBe(before);
  });

  test.each([
    ["1.2.3", { ...order(), description: "An order" }, "1.2.4"],
    ["1.2.3", order(["new", "paid", "sent"]), "1.3.0"],
    ["1.9", order(["new", "paid", "sent"]), "1.10"],
    ["1-0-2", order(["new", "paid", "sent"]), "1-0-3"],
    ["1-0-2", order(["new"]), "2-0-0"],
    ["v2", order(["new"]), "v3"],
  ])("numbers the change after %s", async (last, next, expected) => {
    const project = enterProject({ [`schemas/order/${last}.json`]: order(), "schemas/order/next.json": next });
    expect((await releaseOrder({ contract: false })).lines).toContain(`Froze order ${expected} in schemaferry.lock`);
    expect(JSON.parse(project.read(`schemas/order/${expected}.json`))).toEqual(next);
  });

  test.each([
    ["https://a.example/order/1.0.0.json", "https://a.example/order/1.1.0.json"],
    ["https://a.example/order-v1.0.0.schema.json", "https://a.example/order-v1.1.0.schema.json"],
    ["urn:acme:order:next", "urn:acme:order:1.1.0"],
    ["https://a.example/iso-8601.json", "https://a.example/iso-8601.json"],
    ["https://a.example/sha256", "https://a.example/sha256"],
  ])("gives a draft with the id %s the id %s", async ($id, expected) => {
    const project = enterProject({
      "schemas/order/1.0.0.json": order(["new"]),
      "schemas/order/next.json": { $id, ...order() },
    });
    await releaseOrder();
    expect(JSON.parse(project.read("schemas/order/1.1.0.json")).$id).toBe(expected);
  });

  test("a SchemaVer REVISION may reject some old data", async () => {
    enterProject({ "schemas/order/1-0-0.json": order(), "schemas/order/next.json": order(["new"]) });
    expect((await releaseOrder({ version: "1-1-0", contract: false })).report.status).toBe("pass");
  });

  test("adds a version that was numbered by hand to the contract", async () => {
    const project = enterProject({ "order.json": order(["new"]) });
    await start(["order.json"]);
    project.write({ "schemas/order/1.1.0.json": order() });
    expect((await releaseOrder()).lines).toContain("Froze order 1.1.0 in schemaferry.lock");
  });

  test("refuses what it cannot number, and writes nothing", async () => {
    const project = enterProject({ "schemas/order/1.0.0.json": order(), "schemas/order/next.json": order(["new"]) });
    expect((await releaseOrder({ version: "1.1.0" })).report.status).toBe("fail");
    await expect(releaseOrder({ version: "0.9.0" })).rejects.toThrow("does not come after");
    project.write({ "schemas/order/2025-06-18.json": order() });
    await expect(releaseOrder()).rejects.toThrow("are dates");
    expect([existsSync("schemas/order/next.json"), existsSync("schemaferry.lock")]).toEqual([true, false]);
  });

  test.each([
    ["one draft", '{"$defs": {"Count": {"maximum": 9223372036854775807, "items": {"$ref": "#/$defs/Count"}}}}'],
    [
      "two drafts",
      '{"$schema": "http://json-schema.org/draft-04/schema#", "$defs": {"Count": {"maximum": 9223372036854775807, "exclusiveMaximum": true}}}',
    ],
  ])("freezes a self-contained schema from files in %s", async (_, common) => {
    const project = enterProject({
      "schemas/common.json": common,
      "schemas/order/next.json": object({ count: { $ref: "../common.json#/$defs/Count" } }),
    });
    await releaseOrder({ keep: true });
    expect(project.read("schemas/order/1.0.0.json")).toContain("9223372036854775807");
    expect((await project.check()).bump).not.toMatch(/minor|major/);
    project.write({ "schemas/common.json": { $defs: { Count: { maximum: 1 } } } });
    const report = await project.check();
    expect(report).toMatchObject({ status: "fail", problems: [] });
  });

  test("fills in nested renames, with names kept as text, through two majors", async () => {
    const lines = (name) =>
      object({ lines: { type: "array", items: object({ [name]: { type: "integer", minimum: 1 } }, [name]) } });
    const names = ["quantity", 'quantity"\n*/', "quantities"];
    const project = enterProject({ "schemas/order/1.json": lines(names[0]) });
    for (const name of names.slice(1)) {
      project.write({ "schemas/order/next.json": lines(name) });
      expect((await releaseOrder({ ask: async ({ answers }) => answers[0] })).report.status).toBe("pass");
    }
    const [{ contract }] = await loadMigrations(project.root);
    expect(contract.normalize({ lines: [{ quantity: 2 }] }, { version: "1" }).value).toEqual({
      lines: [{ quantities: 2 }],
    });
  });
});

import { readdirSync } from "node:fs";
import Module from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { init } from "../../src/release/init.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { enterProject, object, order } from "../gate/support.js";
import { createProject } from "../support/cli.js";

test("--answer takes the numbers that the todos list, and leaves open what a number does not fit", () => {
  const project = createProject({
    "schemas/order/1.json": order(["new", "paid", "lost"]),
    "schemas/order/next.json": order(),
  });
  const unfit = project.run(["release", "order", "--answer", "9"]);
  expect(unfit.status).toBe(1);
  expect(unfit.stdout).toContain("the next question has no answer 9");
  expect(unfit.stdout).toContain('(2) It becomes "paid"');
  expect(project.run(["release", "order", "--answer", "two"]).status).toBe(2);
  const { status, stdout } = project.run(["release", "order", "--answer", "2"]);
  expect(stdout).toContain('Answered /state with 2: It becomes "paid"');
  expect(status).toBe(0);
});

test("without esbuild, init writes nothing unless it needs no contract", async () => {
  const { root } = enterProject({ "order.json": object({ id: { type: "string" } }) });
  const load = Module._load;
  const spy = vi.spyOn(Module, "_load").mockImplementation((name, ...rest) => {
    if (name === "esbuild") throw new Error("Cannot find module");
    return load(name, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  const [before, request] = [readdirSync(root), { sources: ["order.json"], version: "1.0.0" }];
  await expect(init(openProject(), request)).rejects.toThrow("esbuild");
  expect(readdirSync(root)).toEqual(before);
  expect((await init(openProject(), { ...request, contract: false })).lines.at(-1)).toContain("The check passes");
});

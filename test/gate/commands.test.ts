import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../support/cli.js";
import { blockers, object, order } from "./support.js";

test("diff exits by its verdict and its mode", () => {
  const project = createProject({
    "old.json": order(),
    "new.yaml": JSON.stringify(order(["new"])),
    "data.json": { a: 1 },
  });
  const broken = project.run(["diff", "old.json", "new.yaml", "--format", "json"]);
  expect(broken.status).toBe(1);
  expect(JSON.parse(broken.stdout).comparisons).toMatchObject([
    { name: "new.yaml", backward: { verdict: "breaking" }, forward: { verdict: "compatible" }, bump: "major" },
  ]);
  expect(project.run(["diff", "old.json", "new.yaml", "--mode", "forward"]).status).toBe(0);
  expect(project.run(["diff", "old.json", "data.json"])).toMatchObject({ status: 2, stdout: "" });
});

test("the life of a contract", () => {
  const project = createProject({ "order.schema.json": order() });
  const run = (status, ...args) => {
    const result = project.run(args);
    expect(result.status, result.stdout + result.stderr).toBe(status);
    return result.stdout;
  };
  const gate = (status) => JSON.parse(run(status, "check", "--against", "main", "--format", "json"));
  const next = (schema) => project.write({ "schemas/order/next.json": schema });

  run(0, "init", "order.schema.json");
  project.commit();

  next(order(["new", "paid"], { note: { type: "string" } }));
  expect(run(0, "release", "order")).toContain("Froze order 1.1.0");
  expect(existsSync(project.path("schemas/order/next.json"))).toBe(false);

  const renamed = (states) =>
    object({ id: { type: "string" }, state: { enum: states }, notes: { type: "string" } }, ["id", "state"]);
  next(renamed(["new", "settled"]));
  expect(blockers(gate(1)).map(({ rule }) => rule)).toContain("field-renamed");

  expect(run(1, "release", "order")).toContain("Not frozen yet");
  const scaffold = project.read("migrations/order.ts");
  expect(scaffold).toContain('{ op: "move", from: "/note", to: "/notes" }');
  expect(project.read("schemaferry.lock")).not.toContain("2.0.0");
  const finished = '{ op: "map", path: "/state", values: [["paid", "settled"]] },';
  project.write({ "migrations/order.ts": scaffold.replace(/^ {8}\{\n +op: "todo".*?^ {8}\},/ms, finished) });
  expect(run(0, "release", "order")).toContain("Froze order 2.0.0");

  next(renamed(["settled"]));
  const [{ fingerprint }] = blockers(gate(1));
  run(0, "accept", fingerprint, "--reason", "No order is stored as new");
  expect(run(0, "release", "order")).toContain("Froze order 2.1.0");
  expect(gate(0).problems.map(({ rule }) => rule)).not.toContain("waiver-stale");
});

import { expect, test } from "vitest";
import { openProject, policiesOf } from "../../../src/workspace/settings/project.js";
import { createProject } from "../../support/cli.js";

test("options win over overrides, and those over the project's settings", () => {
  const overrides = [
    { files: ["iglu"], dialect: "draft-04", mode: "forward" },
    { files: ["**/*.v2.json"], mode: "backward" },
  ];
  const project = createProject({ "schemaferry.json": { mode: "full", budget: 5, overrides }, "iglu/a.json": {} });
  const policyOf = policiesOf(openProject({ budget: 9 }, [project.path("iglu")]));
  expect(policyOf(project.path("iglu-2/a.json"))).toEqual({ mode: "full", budget: 9 });
  expect(policyOf(project.path("iglu/x/a.v2.json"))).toEqual({ mode: "backward", dialect: "draft-04", budget: 9 });
});

test.each([
  [{ mod: "full" }, /schemaferry\.json:2:3: unknown setting "mod"/],
  [{ paths: "schemas" }, /:2:3: "paths" must be a list/],
  [{ overrides: [{ files: ["a"], dialect: "4" }] }, /:7:7: "dialect" must be one of/],
  [[], /must be an object/],
])("refuses the settings %j", (settings, message) => {
  const project = createProject({ "schemaferry.json": settings });
  expect(() => openProject({}, [project.root])).toThrow(message);
});

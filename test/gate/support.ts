import { onTestFinished } from "vitest";
import { check } from "../../src/gate/check.js";
import { acceptFinding } from "../../src/gate/waivers.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { createProject } from "../support/cli.js";

export const object = (properties, required = []) => ({
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

export const order = (states = ["new", "paid"], more = {}) =>
  object({ id: { type: "string" }, state: { enum: states }, ...more }, ["id", "state"]);

/** A temporary project that is the current folder for the rest of the test, to be gated in this process. */
export function enterProject(files = {}) {
  const project = createProject(files);
  const before = process.cwd();
  process.chdir(project.root);
  onTestFinished(() => process.chdir(before));
  return { ...project, check: (request = {}, options = {}) => check(openProject(options), request) };
}

/** A committed project, with a `gate` that holds the working tree against that commit. */
export function committed(files) {
  const project = enterProject(files);
  project.commit();
  return { ...project, gate: (...paths) => project.check({ paths, against: "main" }) };
}

export const blockers = (report) =>
  report.comparisons.flatMap(({ changes }) => changes.filter(({ effect }) => effect === "blocks"));

export const errors = (report) =>
  report.problems.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

/** Waives all that stops the gate against `main`, and runs it again. */
export async function acceptAll(project) {
  const report = await project.check({ against: "main" });
  const stopping = [...blockers(report), ...report.problems.filter(({ severity }) => severity !== "warning")];
  await acceptFinding(project.root, ...stopping.map(({ fingerprint }) => ({ accepted: fingerprint, reason: "Meant" })));
  return project.check({ against: "main" });
}

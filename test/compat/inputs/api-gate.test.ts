import { expect, test } from "vitest";
import { stringify } from "yaml";
import { accept } from "../../../src/gate/accept.js";
import { openProject } from "../../../src/workspace/settings/project.js";
import { blockers, committed } from "../../gate/support.js";
import { open, string } from "../support.js";
import { component, content, openapi } from "./api-support.js";

const order = (...states) => stringify(open({ state: { enum: states }, note: { ...string, nullable: true } }));
const FILES = {
  "api/openapi.yaml": stringify(openapi({ "/orders": { $ref: "paths/orders.yaml" } }, { openapi: "3.0.3" })),
  "api/paths/orders.yaml": stringify({ get: { responses: { 200: { $ref: "../responses.yaml#/Order" } } } }),
  "api/responses.yaml": stringify({ Order: content({ $ref: "schemas/order.yaml" }) }),
  "api/schemas/order.yaml": order("new", "paid"),
};

test("the files of a description are judged as its parts", async () => {
  const project = committed(FILES);
  project.write({ "api/schemas/order.yaml": order("new") });
  expect((await project.gate("api")).status).toBe("pass");

  project.write({ "api/schemas/order.yaml": order("new", "paid", "void") });
  const report = await project.gate("api");
  expect(blockers(report)).toMatchObject([
    { rule: "enum-widened", operations: ["GET /orders"], new: { file: "api/schemas/order.yaml" } },
  ]);
  expect(report.problems).toEqual([]);
});

test("a file that is referred to may have subtypes and security schemes of its own", async () => {
  const Pet = { ...open({ kind: string }), discriminator: { propertyName: "kind" } };
  const pets = (name, ...states) =>
    stringify({
      "x-path": { get: { security: [{ key: [] }], responses: { 200: content(component("Pet")) } } },
      components: {
        securitySchemes: { key: { type: "apiKey", in: "header", name } },
        schemas: { Pet, Cat: { allOf: [component("Pet"), open({ state: { enum: states } })] } },
      },
    });
  const entry = stringify(openapi({ "/pets": { $ref: "pets.yaml#/x-path" } }));
  const project = committed({ "api/openapi.yaml": entry, "api/pets.yaml": pets("A", "new") });
  project.write({ "api/pets.yaml": pets("B", "new", "sold") });
  const rules = blockers(await project.gate("api/openapi.yaml")).map(({ rule }) => rule);
  expect(rules.sort()).toEqual(["enum-widened", "security-changed"]);
});

test.each([
  ["a schema", "api/schemas/order.yaml", order("new", "paid", "void"), order("new", "paid", "void", "lost")],
  ["an operation", "api/paths/orders.yaml", "get: { responses: { 201: {} } }", "get: { responses: { 202: {} } }"],
])("a waiver of a finding in %s lets that edit pass, and no other", async (_name, file, meant, other) => {
  const project = committed(FILES);
  project.write({ [file]: meant });
  const failed = await project.gate("api");
  expect(failed.status).toBe("fail");

  const waivers = blockers(failed).map(({ fingerprint }) => ({ accepted: fingerprint, reason: "Meant" }));
  await accept(openProject(), waivers, "main");
  expect((await project.gate("api")).status).toBe("pass");

  project.write({ [file]: other });
  expect((await project.gate("api")).status).toBe("fail");
});

test.each([
  ["loses an operation", { "api/paths/orders.yaml": "{}" }, "operation-removed"],
  ["loses what a reference names", { "api/responses.yaml": "Other: {}" }, "undecided"],
])("a part that %s stops the gate", async (_name, edit, rule) => {
  const project = committed(FILES);
  project.write(edit);
  expect(blockers(await project.gate("api/openapi.yaml"))).toMatchObject([{ rule }]);
});

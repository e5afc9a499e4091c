import { blockingChanges, compare } from "../../../src/compat/index.js";

/** What stops the gate in the default mode. */
export const blockers = (old, next, options?) => blockingChanges(compare(old, next, options), "backward");
export const broken = (old, next, options?) => blockers(old, next, options).map(({ rule }) => rule);

export const component = (name) => ({ $ref: `#/components/schemas/${name}` });
export const content = (schema, type = "application/json") => ({ content: { [type]: { schema } } });
export const openapi = (paths, more = {}) => ({ openapi: "3.1.0", info: { title: "Shop" }, paths, ...more });
export const post = (operation, more = {}) => openapi({ "/orders": { post: operation } }, more);
export const taking = (schema, more = {}) => post({ requestBody: content(schema) }, more);
export const giving = (schema, more = {}) => post({ responses: { 200: content(schema) } }, more);
export const schemas = (named) => ({ components: { schemas: named } });

import { jsonSchemaOf as exportOf } from "../schema/model.js";
import { compileSchema } from "../schema/schema-set.js";
import { Shapes } from "../schema/shapes.js";
import type { Engine } from "./engine.js";
import { jsonSchemaOf } from "./json-schema.js";
import { MODEL_TOOLS } from "./model-tools.js";
import { stepMaker } from "./operation-step.js";
import { rangeOf } from "./range.js";
import { createParser, interpreter, validatorOf } from "./tiers.js";

export const STANDARD_ENGINE: Engine = {
  schemaOf: (given, title) => exportOf(given, title) as object | boolean,
  nodeOf: ({ schema, options, title }) => compileSchema(schema, { ...options, refusesCollections: true }, title),
  validatorOf,
  isSame(a, b) {
    const shapes = new Shapes([a, b]);
    return shapes.of(a) === shapes.of(b);
  },
  rangeOf,
  jsonSchemaOf,
  models: MODEL_TOOLS,
  createParser,
};

export const standardStep = stepMaker(interpreter);

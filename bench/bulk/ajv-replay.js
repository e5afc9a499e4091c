import Ajv from "ajv";
import { eachLine } from "./line-by-line.js";
import { v3 } from "./schemas.js";

const valid = new Ajv({ allErrors: true }).compile(v3);
const causes = new Map();

await eachLine(({ payload }) => {
  if (valid(payload)) return;
  for (const { schemaPath } of valid.errors) causes.set(schemaPath, (causes.get(schemaPath) ?? 0) + 1);
});
console.log(causes);

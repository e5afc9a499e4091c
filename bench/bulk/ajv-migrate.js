import Ajv from "ajv";
import { eachLine } from "./line-by-line.js";
import { toV2, toV3, v1, v2, v3 } from "./schemas.js";

const ajv = new Ajv();
const chain = {
  "1.0.0": { valid: ajv.compile(v1), next: "2.0.0", upgrade: toV2 },
  "2.0.0": { valid: ajv.compile(v2), next: "3.0.0", upgrade: toV3 },
  "3.0.0": { valid: ajv.compile(v3) },
};

await eachLine((record) => {
  for (;;) {
    const { valid, next, upgrade } = chain[record.schemaVersion];
    if (!valid(record.payload)) throw new Error(ajv.errorsText(valid.errors));
    if (next === undefined) return record;
    record.payload = upgrade(record.payload);
    record.schemaVersion = next;
  }
});

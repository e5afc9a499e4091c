// What the `registry` case of probe.js does, with Ajv alone.
import assert from "node:assert";
import { Ajv2020 } from "ajv/dist/2020.js";

const validate = new Ajv2020().compile({ type: "object", properties: { field0: { type: "string" } } });
assert(validate(JSON.parse('{"type":"t0","schemaVersion":"1","payload":{}}').payload));

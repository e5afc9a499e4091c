// From one schema to a function that reads JSON text or a parsed value, in each library. All assert formats.
import { Ajv } from "ajv";
import draft04 from "ajv-draft-04";
import formats from "ajv-formats";
import { Validator } from "ata-validator";
import { defineContract } from "schemaferry";

/** Gives the value, or `undefined` for one that it rejects. */
export type Reader = (input: unknown) => unknown;

const VERSION = { version: "1" };

export const CONTENDERS: Record<string, (schema: { $schema?: string }) => Reader> = {
  schemaferry(schema) {
    const contract = defineContract({ type: "document", normalized: schema, versions: { 1: { schema } } });
    return (input) => {
      const result = contract.normalize(input, VERSION);
      return result.ok ? result.value : undefined;
    };
  },
  Ajv(schema) {
    const options = { strict: false, validateSchema: false, logger: false } as const;
    const ajv = schema.$schema?.includes("draft-04") ? new draft04.default(options) : new Ajv(options);
    const validate = formats.default(ajv).compile(schema);
    return (input) => {
      const value = typeof input === "string" ? JSON.parse(input) : input;
      return validate(value) ? value : undefined;
    };
  },
  "ata-validator"(schema) {
    const validator = new Validator(schema, { useDefaults: false });
    return (input) => {
      const value = typeof input === "string" ? JSON.parse(input) : input;
      return validator.isValidObject(value) ? value : undefined;
    };
  },
};

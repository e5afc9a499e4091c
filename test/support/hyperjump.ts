// Hyperjump as the independent judge of what a schema accepts.
import { removeUriSchemePlugin } from "@hyperjump/browser";
import { setShouldValidateFormat, setShouldValidateSchema } from "@hyperjump/json-schema/draft-2020-12";
import "@hyperjump/json-schema/draft-2019-09";
import "@hyperjump/json-schema/draft-07";
import "@hyperjump/json-schema/draft-06";
import "@hyperjump/json-schema/draft-04";
import "@hyperjump/json-schema/formats-lite";
import { buildSchemaDocument, compile, getSchema, Validation } from "@hyperjump/json-schema/experimental";
import { fromJs } from "@hyperjump/json-schema/instance/experimental";

for (const scheme of ["http", "https", "file"]) removeUriSchemePlugin(scheme);
setShouldValidateSchema(false);

const ROOT_URI = "https://oracle.invalid/root";
const DEFAULT_DIALECT = "https://json-schema.org/draft/2020-12/schema";

export interface Oracle {
  (value: unknown): boolean;
  /** The same, for a value that is judged by many oracles. */
  judge(instance: Instance): boolean;
}

export type Instance = ReturnType<typeof fromJs>;

export function instanceOf(value: unknown): Instance {
  return fromJs(value as never);
}

/** Hyperjump takes exponential time on some recursive schemas. */
export class OracleGaveUp extends Error {}

/** Formats are annotations unless asserted. Nothing is registered, so schemas may share an `$id`. */
export async function oracleFor(
  schema: unknown,
  formats: "assert" | "annotate" = "annotate",
  budget?: number,
): Promise<Oracle> {
  const document = buildSchemaDocument(withVisibleDefinitions(schema as never) as never, ROOT_URI, DEFAULT_DIALECT);
  const browser = { _cache: { ...document.embedded, [ROOT_URI]: document } };
  const { ast, schemaUri } = await compile(await getSchema(ROOT_URI, browser as never));
  const judge = (instance: Instance): boolean => {
    setShouldValidateFormat(formats === "assert");
    let steps = 0;
    const beforeSchema = (): void => {
      if (++steps > (budget as number)) throw new OracleGaveUp();
    };
    const plugins = budget === undefined ? [...ast.plugins] : [...ast.plugins, { beforeSchema }];
    return Validation.interpret(schemaUri, instance, { ast, plugins });
  };
  return Object.assign((value: unknown) => judge(instanceOf(value)), { judge });
}

/** Up to draft 7, Hyperjump loses all that stands beside a root `$ref`, the definitions that it points to included. */
function withVisibleDefinitions(schema: Record<string, unknown>): unknown {
  if (typeof schema.$ref !== "string" || !/draft-0/.test(String(schema.$schema))) return schema;
  const kept = Object.entries(schema).filter(([key]) => ["$schema", "$id", "id", "definitions", "$defs"].includes(key));
  return { ...Object.fromEntries(kept), allOf: [{ $ref: schema.$ref }] };
}

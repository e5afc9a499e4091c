import applicator2019 from "ajv/dist/refs/json-schema-2019-09/meta/applicator.json" with { type: "json" };
import content2019 from "ajv/dist/refs/json-schema-2019-09/meta/content.json" with { type: "json" };
import core2019 from "ajv/dist/refs/json-schema-2019-09/meta/core.json" with { type: "json" };
import format2019 from "ajv/dist/refs/json-schema-2019-09/meta/format.json" with { type: "json" };
import metaData2019 from "ajv/dist/refs/json-schema-2019-09/meta/meta-data.json" with { type: "json" };
import validation2019 from "ajv/dist/refs/json-schema-2019-09/meta/validation.json" with { type: "json" };
import schema2019 from "ajv/dist/refs/json-schema-2019-09/schema.json" with { type: "json" };
import applicator2020 from "ajv/dist/refs/json-schema-2020-12/meta/applicator.json" with { type: "json" };
import content2020 from "ajv/dist/refs/json-schema-2020-12/meta/content.json" with { type: "json" };
import core2020 from "ajv/dist/refs/json-schema-2020-12/meta/core.json" with { type: "json" };
import format2020 from "ajv/dist/refs/json-schema-2020-12/meta/format-annotation.json" with { type: "json" };
import metaData2020 from "ajv/dist/refs/json-schema-2020-12/meta/meta-data.json" with { type: "json" };
import unevaluated2020 from "ajv/dist/refs/json-schema-2020-12/meta/unevaluated.json" with { type: "json" };
import validation2020 from "ajv/dist/refs/json-schema-2020-12/meta/validation.json" with { type: "json" };
import schema2020 from "ajv/dist/refs/json-schema-2020-12/schema.json" with { type: "json" };
import draft06 from "ajv/dist/refs/json-schema-draft-06.json" with { type: "json" };
import draft07 from "ajv/dist/refs/json-schema-draft-07.json" with { type: "json" };
import draft04 from "ajv-draft-04/dist/refs/json-schema-draft-04.json" with { type: "json" };

/** People write these URIs with either scheme, and with or without the `#`. */
export function officialName(uri: string): string {
  return uri.replace(/^https?:\/\/|#$/g, "");
}

const TEXT = { type: "string" };

const META_SCHEMAS: ReadonlyMap<string, unknown> = new Map(
  [
    // Ajv's copies of two drafts predate the published corrections to these keywords.
    { ...draft04, properties: { ...draft04.properties, id: TEXT, $schema: TEXT, format: TEXT } },
    draft06,
    { ...draft07, properties: { ...draft07.properties, writeOnly: draft07.properties.readOnly } },
    ...[schema2019, core2019, applicator2019, validation2019, metaData2019, format2019, content2019],
    ...[schema2020, core2020, applicator2020, unevaluated2020, validation2020, metaData2020, format2020, content2020],
  ].map((schema) => [officialName("id" in schema ? schema.id : schema.$id), schema]),
);

export function metaSchemaAt(uri: string): unknown {
  return META_SCHEMAS.get(officialName(uri));
}

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { visitRecords } from "../../src/bulk/input/records.js";
import { INPUT_FORMS } from "../../src/bulk/input/scanner.js";
import { Slabs } from "../../src/bulk/input/slabs.js";
import { splitRecords } from "../../src/bulk/input/split.js";
import { InputError } from "../../src/json/input-error.js";

const slabs = new Slabs();
const SEEDED = { seed: 8, numRuns: 300 };

async function split(input, { sizes = [1 << 20], ...options } = {}) {
  const bytes = Buffer.from(input);
  async function* chunks() {
    for (let offset = 0, turn = 0; offset < bytes.length; turn++) {
      const size = sizes[turn % sizes.length];
      const chunk = Buffer.from(bytes.subarray(offset, offset + size));
      yield chunk;
      chunk.fill(0);
      offset += size;
    }
  }
  const settings = { maxRecordBytes: 1 << 20, ...options };
  const { form, batches } = await splitRecords("data", chunks(), settings, slabs);
  const records = [];
  for await (const batch of batches) {
    if (batch.spans.length === 0) records.at(-1).stored += Buffer.from(batch.bytes).toString("latin1");
    visitRecords(batch, settings.maxRecordBytes, (record, line, stored) =>
      records.push(
        "code" in record
          ? { line, code: record.code, stored: stored.toString("latin1") }
          : { line, text: String(record) },
      ),
    );
    slabs.give(batch.bytes.buffer);
  }
  return { form, records };
}

const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],\n\r é😀') });
const record = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })), { minKeys: 1, maxKeys: 4 });
const records = fc.array(record, { minLength: 1, maxLength: 5 });

const WRITERS = {
  "JSON Lines": (values) => values.map((value) => JSON.stringify(value)).join("\n"),
  "JSON Lines with a BOM, CRLF and blank lines": (values) =>
    `\uFEFF\r\n${values.map((value) => `${JSON.stringify(value)}\r\n \r\n`).join("")}`,
  "a compact array": (values) => JSON.stringify(values),
  "an indented array": (values) => `\uFEFF${JSON.stringify(values, null, "\t")}\n`,
  "indented documents": (values) => values.map((value) => JSON.stringify(value, null, 2)).join("\n"),
  "documents back to back": (values) => values.map((value) => JSON.stringify(value)).join(""),
};

describe("the record splitter", () => {
  it.each(Object.entries(WRITERS))("finds the records of %s, and their lines, in chunks of any size", (_, write) =>
    fc.assert(
      fc.asyncProperty(records, sizes, async (values, sizes) => {
        const text = write(values);
        const found = (await split(text, { sizes })).records;
        expect(found.map(({ text }) => JSON.stringify(JSON.parse(text)))).toEqual(values.map((v) => JSON.stringify(v)));
        for (const { line, text: record } of found) {
          expect(text.split("\n")[line - 1]).toContain(record.split("\n")[0]);
        }
      }),
      { ...SEEDED, numRuns: 100 },
    ),
  );

  const noise = fc.array(fc.constantFrom(...Buffer.from('{}[]",:\\\n\r 1a'), 0xff), { maxLength: 60, size: "max" });
  const form = fc.constantFrom(undefined, ...INPUT_FORMS);

  it("gives any bytes one answer however they are cut, or an error with the line", () =>
    fc.assert(
      fc.asyncProperty(noise, sizes, form, fc.integer({ min: 1, max: 70 }), async (bytes, sizes, form, max) => {
        const outcome = (options) =>
          split(bytes, { form, maxRecordBytes: max, ...options }).catch((error) => {
            expect(error).toBeInstanceOf(InputError);
            expect(error.message).toMatch(/^data:\d+: /);
            return error.message;
          });
        expect(await outcome({ sizes })).toEqual(await outcome({}));
      }),
      { ...SEEDED, numRuns: 2000 },
    ));

  it("loses no byte of lines or documents, damaged or too large, but the space between them", () =>
    fc.assert(
      fc.asyncProperty(noise, sizes, fc.constantFrom("lines", "documents"), async (bytes, sizes, form) => {
        const { records } = await split(bytes, { sizes, form, maxRecordBytes: 12 });
        const kept = records.map(({ text, stored }) => text ?? stored).join("");
        expect(kept.replace(/\s/g, "")).toBe(Buffer.from(bytes).toString("latin1").replace(/\s/g, ""));
      }),
      SEEDED,
    ));

  it.each([
    ['{"a":\n{"a":1}\n{"a":2}\n', "lines", 3],
    ["[1]\n[2]\n", "lines", 2],
    ['[INFO] started\n{"a":1}\n', "lines", 2],
    ['[\n{"a":1}\n]', "array", 1],
    ['{\n"a":1\n}', "documents", 1],
    ['{\n "a":1}, "b": {"c":1}\n}', "documents", 2],
    ['{"a":\n {"a":1}\n', "lines", 2],
    ['{"a": [\n {"a":1}\n]}', "documents", 1],
    ['{"a":1}\r{"a":2}\r', "documents", 2],
    ["[]", "array", 0],
    ["", "lines", 0],
  ])("reads %j as %s", async (text, form, count) => {
    const found = await split(text);
    expect([found.form, found.records.length]).toEqual([form, count]);
  });

  it("takes a lone array for one record where records are arrays", async () => {
    expect((await split("[1,2]", { arrayForm: "documents" })).records).toEqual([{ line: 1, text: "[1,2]" }]);
  });

  it.each([
    ['[\n{"a":1},\n{"a":', "data:3: the array is never closed"],
    ['[\n{"a":1},\n]', "data:3: the array has a comma too many"],
    ['[\n{"a":1}\n]\n[]', "data:4: text follows the end of the array"],
  ])("refuses %j", (text, message) => expect(split(text)).rejects.toThrow(message));
});

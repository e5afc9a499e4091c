import type { Row, RowStorage } from "./storage.js";

const RACERS = 8;

/**
 * Tests a `RowStorage` of your own, and throws an error that names the first rule that it breaks. `connect` is called
 * several times, and must give a connection to the same database each time. The rows that it writes are left there.
 */
export async function testRowStorage(connect: () => RowStorage | Promise<RowStorage>): Promise<void> {
  const connections = await Promise.all(Array.from({ length: RACERS }, connect));
  const [writer, reader] = connections as [RowStorage, RowStorage];
  const scope = `test/${crypto.randomUUID()}/`;
  const row = (name: string, revision: number, label: string | null = null, value = "{}"): Row => ({
    key: scope + name,
    revision,
    label: label && scope + label,
    value,
  });
  const read = async (name: string) => fieldsOf(await reader.get(scope + name));

  expect("get gives undefined for a key that was never written", await read("one"), undefined);
  expect("put refuses revision 2 of a missing row", await writer.put(row("one", 2)), false);
  const text = JSON.stringify({ z: "é😀 \0 ' \\ ? $1", a: "x".repeat(200_000) }, null, 1);
  const first = row("one", 1, null, text);
  expect("put writes revision 1 of a missing row", await writer.put(first), true);
  for (const revision of [1, 3]) {
    expect(`put refuses revision ${revision} after revision 1`, await writer.put(row("one", revision)), false);
  }
  expect("get gives the row exactly as it was written, on any connection", await read("one"), fieldsOf(first));

  for (let revision = 1; revision <= 10; revision++) {
    const rows = connections.map((_, index) => row("raced", revision, null, String(index)));
    const won = await Promise.all(connections.map((storage, index) => storage.put(rows[index] as Row)));
    expect("one of several simultaneous puts wins", won.filter((result) => result === true).length, 1);
    expect("the row is that of the put that won", await read("raced"), fieldsOf(rows[won.indexOf(true)]));
  }

  for (const name of ["b", "a/1", "B", "a0", "a"]) await writer.put(row(name, 1, "open"));
  await writer.put(row("c", 1, "other"));
  const list = async (label: string, after: string, limit: number) =>
    (await reader.list(scope + label, after, limit)).map(fieldsOf);
  const open = (...names: string[]) => names.map((name) => fieldsOf(row(name, 1, "open")));
  expect("list gives a label's rows in byte order", await list("open", "", 9), open("B", "a", "a/1", "a0", "b"));
  expect("list starts after a key, and stops at the limit", await list("open", `${scope}a`, 2), open("a/1", "a0"));
  await writer.put(row("B", 2));
  await writer.put(row("b", 2, "other"));
  expect("a row leaves its list when its label changes", await list("open", "", 9), open("a", "a/1", "a0"));
  expect("a row joins the list of its new label", await list("other", "", 1), [fieldsOf(row("b", 2, "other"))]);
}

function fieldsOf(row: Row | undefined): unknown {
  return row && [row.key, row.revision, row.label, row.value];
}

function expect(rule: string, found: unknown, expected: unknown): void {
  const [got, wanted] = [found, expected].map((value) => String(JSON.stringify(value)));
  if (got === wanted) return;
  throw new Error(`The storage breaks a rule: ${rule}. Expected ${wanted?.slice(0, 400)}, got ${got?.slice(0, 400)}`);
}

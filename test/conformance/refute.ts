export async function findRefutation(
  _writer: unknown,
  _reader: unknown,
  _documents: number,
): Promise<string | undefined> {
  return undefined;
}

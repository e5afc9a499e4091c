import { openSource, type ReadOptions } from "./chunks.js";
import type { InputForm } from "./scanner.js";
import type { Slabs } from "./slabs.js";
import type { Source } from "./sources.js";
import { type SplitOptions, splitRecords } from "./split.js";
import type { Batch, Overflow } from "./splitter.js";

export interface OpenFile extends Source {
  form: InputForm;
  gzip: boolean;
}

/** Every file begins with a step that has no piece, so that an empty one is heard of too. */
export interface Step {
  file: OpenFile;
  piece?: Batch | Overflow;
}

export async function* readSources(
  sources: readonly Source[],
  options: SplitOptions & ReadOptions,
  slabs: Slabs,
): AsyncGenerator<Step> {
  for (const source of sources) {
    const { gzip, chunks } = await openSource(source, options);
    const { form, pieces } = await splitRecords(source.name, chunks, options, slabs);
    const file = { ...source, form, gzip };
    yield { file };
    for await (const piece of pieces) yield { file, piece };
  }
}

import { fstatSync, statSync } from "node:fs";
import { extname, resolve, sep } from "node:path";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import { identityOf, type Source, type Sources } from "../input/sources.js";

export interface DestinationOptions {
  out?: string | undefined;
  inPlace?: boolean | undefined;
  rejects?: string | undefined;
}

/** Where records go. `stdout` and `file` join all inputs; the other two keep one file for each. */
export type Destination = { kind: "stdout" } | { kind: "in-place" } | { kind: "file" | "folder"; path: string };

/** Throws where an output would replace an input unasked, or another output. */
export function chooseDestination(sources: Sources, { out, inPlace, rejects }: DestinationOptions): Destination {
  const inputs = new Set(sources.files.filter(({ size }) => size !== undefined).map(({ stats }) => identityOf(stats)));
  const identify = (path: string): string => {
    const stats = attempt("write", path, () => statSync(path, { throwIfNoEntry: false }));
    return stats === undefined ? resolve(path) : identityOf(stats);
  };
  if (rejects !== undefined) {
    if (inputs.has(identify(rejects))) throw new InputError(`--rejects ${rejects} is one of the inputs`);
    if (out !== undefined && identify(out) === identify(rejects)) {
      throw new InputError("--out and --rejects name the same file");
    }
  }

  if (inPlace) {
    const stream = sources.files.find(({ path, size }) => path === undefined || size === undefined);
    if (stream !== undefined) throw new InputError(`--in-place cannot replace ${stream.name}, which is not a file`);
    refuseRepeats(sources.files, ({ stats }) => identityOf(stats), "are the same file");
    return { kind: "in-place" };
  }
  if (out === undefined) {
    if (inputs.has(identityOf(fstatSync(1))))
      throw new InputError("Standard output is one of the inputs; use --in-place");
    return { kind: "stdout" };
  }
  if (inputs.has(identify(out))) {
    throw new InputError(`--out ${out} is one of the inputs; to replace an input, use --in-place`);
  }
  const isFolder =
    statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? (sources.hasFolder && extname(out) === "");
  if (!isFolder && !out.endsWith("/") && !out.endsWith(sep)) return { kind: "file", path: out };
  refuseRepeats(sources.files, ({ relative }) => relative, `would get the same name in ${out}`);
  return { kind: "folder", path: out };
}

/** Whether the output is JSON Lines whatever the input is: where inputs are joined, or its name says so. */
export function writesLines(destination: Destination, sources: Sources): boolean {
  if (destination.kind === "in-place" || destination.kind === "folder") return false;
  const named = destination.kind === "file" && /\.(?:jsonl|jsonlines|ndjson)(?:\.gz)?$/i.test(destination.path);
  return named || sources.hasFolder || sources.files.length > 1;
}

function refuseRepeats(files: readonly Source[], keyOf: (file: Source) => string, problem: string): void {
  const seen = new Map<string, Source>();
  for (const file of files) {
    const earlier = seen.get(keyOf(file));
    if (earlier !== undefined) throw new InputError(`${earlier.name} and ${file.name} ${problem}`);
    seen.set(keyOf(file), file);
  }
}

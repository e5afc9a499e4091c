import { fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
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
  const inputs = new Set(sources.files.filter(({ size }) => size !== undefined).map(({ identity }) => identity));
  if (rejects !== undefined) {
    if (inputs.has(identify(rejects))) throw new InputError(`--rejects ${rejects} is one of the inputs`);
    if (out !== undefined) refuseSameFile(out, rejects);
    // Under a name such as /dev/stderr, the rejects take their turn with the messages, but never with the records.
    const takesTurns = (fd: number): boolean =>
      descriptorOf(rejects) === fd && (fd === 2 || inPlace || out !== undefined);
    if ([1, 2].some((fd) => fileAt(fd) === identify(rejects)) && ![1, 2].some(takesTurns)) {
      throw new InputError(
        `--rejects ${rejects} is where standard output or standard error goes; give it a file of its own`,
      );
    }
  }

  if (inPlace) {
    const stream = sources.files.find(({ path, size }) => path === undefined || size === undefined);
    if (stream !== undefined) throw new InputError(`--in-place cannot replace ${stream.name}, which is not a file`);
    refuseRepeats(sources.files, ({ identity }) => identity, "are the same file");
    return { kind: "in-place" };
  }
  if (out === undefined) {
    if (inputs.has(fileAt(1) ?? "")) throw new InputError("Standard output is one of the inputs; use --in-place");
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

export function refuseSameFile(out: string, rejects: string): void {
  if (identify(out) === identify(rejects)) throw new InputError("--out and --rejects name the same file");
}

/** Equal for two paths that lead to one file, whether or not it is there yet. */
function identify(path: string): string {
  return attempt("write", path, () => {
    const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
    return stats === undefined ? realTarget(path) : identityOf(stats);
  });
}

/** The identity of the file behind a descriptor, unless that is a pipe or a device. */
function fileAt(descriptor: number): string | undefined {
  const stats = fstatSync(descriptor, { bigint: true });
  return stats.isFile() ? identityOf(stats) : undefined;
}

/** Where writing to `path` leads, also through a link to a file that is not there yet. */
export function realTarget(path: string): string {
  const folder = realpathSync.native(dirname(path));
  const target = join(folder, basename(path));
  const isLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realTarget(resolve(folder, readlinkSync(target))) : target;
}

/** The number of the open stream that a name such as `/dev/stderr` stands for. */
export function descriptorOf(path: string): number | undefined {
  const name = /^\/(?:dev|proc\/self)\/(?:fd\/(\d+)|stdout|stderr)$/.exec(path);
  return name === null ? undefined : Number(name[1] ?? (path.endsWith("stdout") ? 1 : 2));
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
